// What the buttons and keys do.

const session = new Session();
const picture = new Picture({ toggle, select });
const editor = new Editor(session, { select, edit });
const switches = inputNodes.map((node) => element("button", { onclick: () => toggle(node) }));
let player = null;
let isScrolling = false;

const beat = () => 1100 / 2 ** byId("speed").value;

function show(pulseTime = 0) {
  const { inputs, values, history, now } = session;
  const outputs = plan.outputs
    .slice(0, 4)
    .map((name, i) => `${name} = ${values[plan.outputNodes[i]]}`);
  byId("clock").textContent =
    `Step ${now}: ${outputs.join(", ")}${plan.outputs.length > 4 ? ", …" : ""}`;
  byId("back").ariaDisabled = now === 0;
  switches.forEach((button, i) => {
    button.textContent = `${plan.names[i + 1]} = ${inputs[i]}`;
    button.ariaPressed = inputs[i] === 1;
  });
  picture.sendPulses(history[now - 1], pulseTime);
  picture.show(session);
  editor.show(session);
  showTimeTable(session);
}

function showEdits() {
  byId("restore").ariaDisabled = !session.isEdited;
  picture.showNumbers(session);
  showTruthTable(session, setInputs);
  show();
}

function setInputs(inputs) {
  session.goTo(session.now, inputs);
  show();
}

function toggle(node) {
  setInputs(session.inputs.map((bit, i) => (i + 1 === node ? 1 - bit : bit)));
}

function select(node, connection) {
  session.selected = node;
  editor.build(connection);
  show();
}

function edit(kind, index, text) {
  session.edit(kind, index, text);
  showEdits();
}

function advance(steps) {
  for (let i = 0; i < steps; i++) session.goTo(session.now + 1, session.inputs);
  show(0.55 * beat());
}

function play() {
  advance(1);
  player = setTimeout(play, beat());
  byId("play").textContent = "Pause";
}

function pause() {
  clearTimeout(player);
  player = null;
  byId("play").textContent = "Play";
}

function rewind(t, inputs) {
  session.goTo(t, inputs);
  show();
}

const pausing = (action) => () => {
  pause();
  action();
};

const actions = {
  step: pausing(() => advance(1)),
  pattern: pausing(() => advance(plan.period - (session.now % plan.period))),
  play: () => (player ? pause() : play()),
  back: pausing(() => session.now && rewind(session.now - 1, session.stimulus[session.now - 1])),
  restart: pausing(() => rewind(0, session.inputs)),
  smaller: () => picture.resize(1 / 1.5),
  larger: () => picture.resize(1.5),
  restore() {
    session.restore();
    editor.build();
    showEdits();
  },
};
const shortcuts = { arrowright: "step", arrowleft: "back", n: "pattern", p: "play", r: "restart" };

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
// A wide frame that the reader has tabbed to keeps the arrow keys, to scroll with.
document.addEventListener("focusin", ({ target }) => {
  isScrolling = target.matches(".scroll:focus-visible") && target.scrollWidth > target.clientWidth;
});
document.addEventListener("focusout", () => (isScrolling = false));
document.onkeydown = (event) => {
  if (isScrolling) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select"))
    return;
  const button = switches[event.key - 1] ?? byId(shortcuts[event.key.toLowerCase()]);
  if (button) event.preventDefault();
  button?.click();
};

byId("inputs").append(...switches);
byId("pattern").hidden = plan.period === 1;
actions.restore();
