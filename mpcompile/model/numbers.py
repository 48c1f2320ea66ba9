"""Exact numbers: a weight typed as a decimal means that decimal."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction
from numbers import Integral

from mpcompile.errors import Error, LimitError

MAX_DIGITS = 400  # either side of the point; every double fits

Exact = int | Fraction


def exact(value: object, what: str = "a weight") -> Exact:
    """Read a number, or its text. A float means the shortest decimal that prints as it."""
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, Fraction):
        try:
            decimal = Decimal(str(value).replace("−", "-"))
        except InvalidOperation:
            decimal = Decimal("NaN")
        if not decimal.is_finite():
            raise Error(f"{what} must be a number, not {str(value)[:40]!r}")
        if max(decimal.adjusted(), -int(decimal.as_tuple().exponent)) > MAX_DIGITS:
            raise LimitError(f"{what} has more than {MAX_DIGITS} digits before or after the point")
        value = Fraction(decimal)
    return value.numerator if value.denominator == 1 else value


def decimal_places(denominator: int) -> int | None:
    """Return how many places a fraction over `denominator` needs; None if they never end."""
    twos = (denominator & -denominator).bit_length() - 1
    rest, fives = denominator >> twos, 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def decimal_text(scaled: int, places: int) -> str:
    """Write  scaled / 10**places  in full, with no trailing zeros."""
    if not places:
        return str(scaled)
    whole, part = divmod(abs(scaled), 10**places)
    return f"{'-' if scaled < 0 else ''}{whole}.{part:0{places}}".rstrip("0").rstrip(".")
