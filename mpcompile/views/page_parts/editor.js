// The chosen neuron: its sum term by term, with a field for each weight and for the threshold.

class Editor {
  constructor(session, { select, edit }) {
    Object.assign(this, { session, edit });
    const menu = byId("neuron");
    menu.append(...neuronNodes.map((node) => new Option(plan.names[node], node)));
    menu.onchange = () => select(Number(menu.value));
  }

  /** Make the fields anew. Steps only call `show`, so that they never disturb the typing. */
  build(focusedConnection) {
    const node = this.session.selected;
    const head = (text) => element("th", { scope: "row" }, text);
    this.terms = connectionsOf(node).map((c) => {
      const name = plan.names[plan.sources[c]];
      const field = this.#field("weights", c, `weight from ${name}`);
      return { c, name, field, value: element("td"), product: element("td") };
    });
    const threshold = this.#field("thresholds", node - plan.firstNeuron, "threshold");
    const rows = this.terms.map(({ name, field, value, product }) =>
      tableRow([head(name), value, field, product]),
    );
    rows.push(tableRow([head("threshold"), element("td"), threshold, element("td")]));
    fillTable(byId("terms"), [["from", "value", "weight", "adds"]], rows);
    byId("neuron").value = node;
    byId("complaint").textContent = "";
    this.terms
      .find(({ c }) => c === focusedConnection)
      ?.field.querySelector("input")
      .select();
  }

  show({ selected, values, network, numbers, now }) {
    for (const { c, value, product } of this.terms) {
      const bit = values[plan.sources[c]];
      value.textContent = bit;
      value.className = bit ? "on" : "";
      product.textContent = bit ? abbreviated(numbers.weights[c]) : 0;
    }
    const sum = decimalText(network.sum(selected, values), network.places);
    const threshold = numbers.thresholds[selected - plan.firstNeuron];
    const [sign, outcome] = network.fires(selected, values) ? ["≥", "fires"] : ["<", "is silent"];
    byId("decision").textContent =
      `Sum ${sum} ${sign} threshold ${threshold}, so ${plan.names[selected]} ${outcome} at step ${now + 1}.`;
  }

  #field(kind, index, label) {
    const current = () => this.session.numbers[kind][index];
    const input = element("input", { value: current(), ariaLabel: label, autocomplete: "off" });
    const mark = () => input.classList.toggle("edited", current() !== plan[kind][index]);
    const accept = () => {
      const text = readDecimal(input.value);
      input.ariaInvalid = text === null;
      byId("complaint").textContent =
        text === null ? `The ${label} stays ${current()}: type a number such as 2, -1 or 0.5.` : "";
      if (text !== null && text !== current()) this.edit(kind, index, text);
      mark();
    };
    const nudge = (direction) => {
      input.value = nudged(current(), direction, Math.min(this.session.original.places, 1));
      accept();
    };
    input.oninput = accept;
    input.onkeydown = (event) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      nudge(direction);
    };
    const button = (text, verb, direction) =>
      element(
        "button",
        { ariaLabel: `${verb} ${label}`, tabIndex: -1, onclick: () => nudge(direction) },
        text,
      );
    mark();
    return element("td", {}, button("−", "Lower", -1), input, button("+", "Raise", 1));
  }
}
