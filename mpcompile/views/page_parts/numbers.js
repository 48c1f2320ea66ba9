// Exact decimals. Numbers are kept as text, and worked on as integers in units of 10^-places.

const MAX_DIGITS = 400;

/** Return typed text as a plain decimal, such as "-0.5", or null if it is no number. */
function readDecimal(typed) {
  const parts = /^([-−+]?)(\d*)\.?(\d*)(?:e([-+]?\d{1,3}))?$/i.exec(typed.trim());
  if (!parts || !(parts[2] + parts[3])) return null;
  const [, sign, whole, fraction, exponent = 0] = parts;
  const places = fraction.length - Number(exponent);
  if (places > MAX_DIGITS || whole.length + Number(exponent) > MAX_DIGITS + 1) return null;
  const digits = BigInt(whole + fraction + "0".repeat(Math.max(0, -places)));
  return decimalText(sign && sign !== "+" ? -digits : digits, Math.max(0, places));
}

function placesOf(text) {
  return text.split(".")[1]?.length ?? 0;
}

function scaled(text, places) {
  return BigInt(text.replace(".", "") + "0".repeat(places - placesOf(text)));
}

function decimalText(integer, places) {
  const digits = String(integer < 0 ? -integer : integer).padStart(places + 1, "0");
  const point = digits.length - places;
  const fraction = digits.slice(point).replace(/0+$/, "");
  return (integer < 0 ? "-" : "") + digits.slice(0, point) + (fraction && "." + fraction);
}

/** Return `text` moved by one unit of the given decimal place, up (1) or down (-1). */
function nudged(text, direction, place) {
  const places = Math.max(place, placesOf(text));
  return decimalText(
    scaled(text, places) + BigInt(direction) * 10n ** BigInt(places - place),
    places,
  );
}

function abbreviated(text) {
  return text.length > 13 ? `${text.slice(0, 6)}…${text.slice(-4)}` : text;
}
