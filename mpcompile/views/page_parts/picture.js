// The diagram: Graphviz drew it, and this brings it to life.

const byId = (id) => document.getElementById(id);
const svg = document.querySelector("#picture svg");
const MAX_PULSES = 600;

function svgElement(tag, attributes) {
  const element = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Give each node a line of text underneath. Measuring comes first, or each would cost a layout. */
function preparedNodes(nodes) {
  const outlines = nodes.map((node) => [
    ...byId(`n${node}`).querySelectorAll("ellipse, polygon, path"),
  ]);
  const boxes = outlines.map((rings) => rings.at(-1).getBBox());
  return nodes.map((node, i) => {
    const [group, { x, y, width, height }] = [byId(`n${node}`), boxes[i]];
    const reading = svgElement("text", { class: "reading", x: x + width / 2, y: y + height + 12 });
    outlines[i][0].classList.add("body");
    group.append(reading);
    return { node, group, reading, label: group.querySelector("text") };
  });
}

class Picture {
  inputs = preparedNodes(inputNodes);
  neurons = preparedNodes(neuronNodes);
  connections = plan.sources.map((source, c) => ({ source, group: byId(`c${c}`) }));
  outputs = plan.outputNodes.map((source, i) => ({ source, group: byId(`o${i}`) }));
  pulses = svgElement("g", {});
  zoom = 1;

  constructor({ toggle, select }) {
    for (const title of svg.querySelectorAll("title")) title.remove();
    svg.querySelector(".graph").append(this.pulses);
    for (const { node, group } of this.inputs) group.onclick = () => toggle(node);
    for (const { node, group } of this.neurons) {
      group.onclick = () => select(node);
      for (const c of connectionsOf(node)) {
        this.connections[c].group.classList.add("connection");
        this.connections[c].group.onclick = () => select(node, c);
      }
    }
    new ResizeObserver(() => this.resize(1)).observe(byId("diagram"));
  }

  /** Fit the frame, though never so small that the weights cannot be read; then apply the zoom. */
  resize(factor) {
    const [frame, { width, height }] = [byId("picture"), svg.viewBox.baseVal];
    const fillsScreen = getComputedStyle(document.body).display === "flex";
    const room = fillsScreen ? frame.offsetHeight : 0.6 * innerHeight;
    const fit = Math.min(frame.offsetWidth / width, room / height) * 0.99;
    const natural = Math.max(fit, 0.45);
    this.zoom = Math.min(Math.max(this.zoom * factor, fit / natural), 6);
    svg.style.width = `${width * natural * this.zoom}px`;
    svg.style.height = `${height * natural * this.zoom}px`;
  }

  /** Send a pulse down each connection whose source fired. Neurons light up as the pulses land. */
  sendPulses(before, duration) {
    this.pulses.replaceChildren();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) duration = 0;
    svg.style.setProperty("--beat", `${duration}ms`);
    if (!duration) return;
    const live = this.connections.filter(({ source }) => before[source]);
    for (const { group } of live.slice(0, MAX_PULSES)) {
      const d = group.querySelector("path").getAttribute("d");
      const pulse = this.pulses.appendChild(
        svgElement("path", { class: "pulse", d, pathLength: 1 }),
      );
      const travel = pulse.animate({ strokeDashoffset: [0, -0.999] }, { duration });
      travel.onfinish = () => pulse.remove();
    }
  }

  show({ values, network, selected }) {
    for (const { node, group, reading } of this.inputs) {
      group.classList.toggle("firing", values[node] === 1);
      reading.textContent = values[node];
    }
    for (const { node, group, reading } of this.neurons) {
      const fires = network.fires(node, values);
      const threshold = network.thresholds[node - plan.firstNeuron];
      const sides = [network.sum(node, values), threshold].map((n) =>
        decimalText(n, network.places),
      );
      group.classList.toggle("firing", values[node] === 1);
      group.classList.toggle("reached", fires);
      group.classList.toggle("selected", node === selected);
      reading.textContent = sides.map(abbreviated).join(fires ? " ≥ " : " < ");
    }
    for (const { source, group } of [...this.connections, ...this.outputs]) {
      group.classList.toggle("firing", values[source] === 1);
    }
  }

  showNumbers({ numbers }) {
    const write = (label, kind, index) => {
      label.textContent = abbreviated(numbers[kind][index]);
      label.classList.toggle("edited", numbers[kind][index] !== plan[kind][index]);
    };
    this.neurons.forEach(({ label }, neuron) => write(label, "thresholds", neuron));
    this.connections.forEach(({ group }, c) => {
      write(group.querySelector("text"), "weights", c);
      group.classList.toggle("inhibitory", numbers.weights[c].startsWith("-"));
    });
  }
}
