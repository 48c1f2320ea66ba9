// The time table and the truth table. Names reach the page as text nodes, never as markup.

const [MAX_SHOWN_ROWS, MAX_SHOWN_NEURONS] = [256, 40];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Return a row from lists of cells, with a rule before each list but the first. */
function tableRow(...groups) {
  const filled = groups.filter((cells) => cells.length);
  for (const [first] of filled.slice(1)) first.classList.add("group");
  return element("tr", {}, ...filled.flat());
}

function fillTable(table, titles, rows) {
  const heads = titles.map((group) => group.map((title) => element("th", { scope: "col" }, title)));
  table.replaceChildren(element("thead", {}, tableRow(...heads)), element("tbody", {}, ...rows));
}

function bitCell(bit, unedited = bit) {
  if (bit === unedited) return element("td", { className: bit ? "on" : "" }, bit);
  return element("td", { className: "wrong", title: `${unedited} before the edits` }, bit);
}

const noteCell = (text) => element("td", { className: "note" }, text);
const namesOf = (nodes) => nodes.map((node) => plan.names[node]);
const same = (bits, others) => bits.every((bit, i) => bit === others[i]);

/** Say which inputs the outputs answer at step `t`, if the timing rule promises an answer. */
function answered(stimulus, t) {
  const start = t - plan.latency;
  if (start < 0 || (plan.hasMemory && start % plan.period)) return "";
  const held = stimulus.slice(start, Math.min(t + 1, start + plan.period));
  if (!held.every((inputs) => same(inputs, held[0]))) return "";
  return held[0].length > 8 ? `step ${start}` : `${held[0].join(" ")} from step ${start}`;
}

function showTimeTable({ stimulus, history, unedited, now, selected }) {
  const inner = neuronNodes.filter((node) => !plan.outputNodes.includes(node));
  const shown =
    inner.length > MAX_SHOWN_NEURONS ? inner.filter((node) => node === selected) : inner;
  const rows = range(Math.max(0, now + 1 - MAX_SHOWN_ROWS), now + 1).map((t) =>
    tableRow(
      [element("th", { scope: "row" }, t)],
      inputNodes.map((node) => bitCell(history[t][node])),
      shown.map((node) => bitCell(history[t][node])),
      plan.outputNodes.map((node) => bitCell(history[t][node], unedited[t][node])),
      [noteCell(answered(stimulus, t))],
    ),
  );
  rows.at(-1).classList.add("now");
  const table = byId("time-table");
  fillTable(table, [["t"], namesOf(inputNodes), namesOf(shown), plan.outputs, ["answers"]], rows);
  table.parentElement.scrollTop = table.offsetHeight;
}

/** Show the rows with the broken ones marked. Choosing a row puts it on the inputs. */
function showTruthTable({ patterns, expected, answers, isEdited }, choose) {
  const all = range(0, patterns.length);
  const isBroken = all.map((row) => !same(answers[row], expected[row]));
  const broken = all.filter((row) => isBroken[row]);
  const shown = broken.length && all.length > MAX_SHOWN_ROWS ? broken : all;
  const rows = shown.slice(0, MAX_SHOWN_ROWS).map((row) => {
    const line = tableRow(
      plan.hasMemory ? [element("th", { scope: "row" }, row)] : [],
      patterns[row].map((bit) => bitCell(bit)),
      answers[row].map((bit, i) => bitCell(bit, expected[row][i])),
      [noteCell(isBroken[row] ? `✗ should be ${expected[row].join(" ")}` : isEdited ? "✓" : "")],
    );
    line.classList.toggle("broken", isBroken[row]);
    if (!plan.hasMemory) {
      line.tabIndex = 0;
      line.onclick = () => choose(patterns[row]);
      line.addEventListener("keydown", ({ key }) => key === "Enter" && line.click());
    }
    return line;
  });
  const table = byId("truth-table");
  fillTable(
    table,
    [plan.hasMemory ? ["pattern"] : [], namesOf(inputNodes), plan.outputs, [""]],
    rows,
  );
  const firstBroken = table.querySelector(".broken");
  if (firstBroken)
    table.parentElement.scrollTop = firstBroken.offsetTop - 3 * firstBroken.offsetHeight;

  const isWhole = !plan.hasMemory && all.length === 2 ** inputNodes.length;
  const title = plan.hasMemory
    ? "A test sequence"
    : isWhole
      ? "Truth table"
      : "A sample of the truth table";
  byId("truth-title").textContent = title;
  byId("verdict").classList.toggle("broken", broken.length > 0);
  byId("verdict").textContent =
    verdict(broken.length, all.length, isEdited, isWhole) +
    (shown.length > MAX_SHOWN_ROWS ? ` The first ${MAX_SHOWN_ROWS} are shown.` : "");
}

function verdict(broken, total, isEdited, isWhole) {
  if (broken) return `${broken} of ${total} rows ${broken === 1 ? "breaks" : "break"}.`;
  if (!isEdited) return "Edit a weight or a threshold to see which rows break.";
  return isWhole
    ? `All ${total} rows still hold.`
    : `These ${total} rows still hold; others may not.`;
}
