// The simulator. Node 0 is the bias; then come the inputs and the neurons.

const plan = JSON.parse(document.getElementById("network").textContent);
const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => start + i);
const inputNodes = range(1, plan.firstNeuron);
const neuronNodes = range(plan.firstNeuron, plan.names.length);

function connectionsOf(node) {
  return range(plan.starts[node - plan.firstNeuron], plan.starts[node - plan.firstNeuron + 1]);
}

/** The planned wiring with these weights and thresholds. */
class Network {
  constructor({ weights, thresholds }) {
    const texts = [...weights, ...thresholds];
    this.places = texts.reduce((most, text) => Math.max(most, placesOf(text)), 0);
    let numbers = texts.map((text) => scaled(text, this.places));
    // Doubles are many times faster, and just as exact while no sum can pass 2^53.
    const total = numbers.reduce((sum, n) => sum + (n < 0 ? -n : n), 0n);
    if (total <= Number.MAX_SAFE_INTEGER) numbers = numbers.map(Number);
    this.zero = numbers[0] - numbers[0];
    this.weights = numbers.slice(0, weights.length);
    this.thresholds = numbers.slice(weights.length);
  }

  sum(node, values) {
    const neuron = node - plan.firstNeuron;
    let sum = this.zero;
    for (let c = plan.starts[neuron]; c < plan.starts[neuron + 1]; c++) {
      if (values[plan.sources[c]]) sum += this.weights[c];
    }
    return sum;
  }

  fires(node, values) {
    return this.sum(node, values) >= this.thresholds[node - plan.firstNeuron];
  }

  /** Return every node's value one step after `before`, or at step 0 if there is none. */
  step(before, inputs) {
    const values = new Uint8Array(plan.names.length);
    values.set([1, ...inputs]);
    if (before) for (const node of neuronNodes) values[node] = this.fires(node, before);
    else values.set(plan.initial, plan.firstNeuron);
    return values;
  }

  /** Return every node's value at each step of `stimulus`. */
  run(stimulus) {
    let values;
    return stimulus.map((inputs) => (values = this.step(values, inputs)));
  }

  /** Hold each pattern for a period, and read its answer after the latency. */
  answers(patterns) {
    const answers = [];
    for (let t = 0, values; answers.length < patterns.length; t++) {
      values = this.step(values, patterns[Math.floor(t / plan.period)] ?? []);
      if (t === answers.length * plan.period + plan.latency) {
        answers.push(plan.outputNodes.map((node) => values[node]));
      }
    }
    return answers;
  }
}

/** Return the rows on which edits are judged: all of them, or as many as stay instant. */
function testPatterns() {
  const [mostRows, sequenceRows, work] = [4096, 256, 2e7];
  const perRow = plan.period * (plan.sources.length + plan.names.length);
  const affordable = Math.max(1, Math.min(mostRows, Math.floor(work / perRow)));
  const width = inputNodes.length;
  if (!plan.hasMemory && 2 ** width <= affordable) {
    return range(0, 2 ** width).map((row) => inputNodes.map((node) => (row >> (width - node)) & 1));
  }
  // Park and Miller's generator, so that the page shows the same rows every time. Stretches that
  // are rich or poor in ones reach the wide ANDs and ORs that even odds would miss.
  let seed = 1943;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const odds = (row) => [0.5, 0.5, 0.1, 0.9][(row >> 4) % 4];
  const count = Math.min(affordable, plan.hasMemory ? sequenceRows : mostRows);
  return range(0, count).map((row) => inputNodes.map(() => Number(random() < odds(row))));
}

/** All that the reader has done: the edits, and the inputs at each step so far. */
class Session {
  original = new Network(plan);
  patterns = testPatterns();
  expected = this.original.answers(this.patterns);
  stimulus = [inputNodes.map(() => 0)];
  selected = plan.outputNodes[0];

  constructor() {
    this.restore();
  }

  get now() {
    return this.stimulus.length - 1;
  }

  get inputs() {
    return this.stimulus[this.now];
  }

  get values() {
    return this.history[this.now];
  }

  get isEdited() {
    return Object.entries(this.numbers).some(([kind, all]) => all.some((n, i) => n !== plan[kind][i]));
  }

  restore() {
    this.numbers = { weights: [...plan.weights], thresholds: [...plan.thresholds] };
    this.#replay();
  }

  edit(kind, index, text) {
    this.numbers[kind][index] = text;
    this.#replay();
  }

  /** Set the inputs at step `t`, which is at most one past now, and forget what came after. */
  goTo(t, inputs) {
    this.stimulus.splice(t, Infinity, inputs);
    this.history.splice(t, Infinity, this.network.step(this.history[t - 1], inputs));
    this.unedited.splice(t, Infinity, this.original.step(this.unedited[t - 1], inputs));
  }

  #replay() {
    this.network = new Network(this.numbers);
    this.history = this.network.run(this.stimulus);
    this.unedited ??= this.original.run(this.stimulus);
    this.answers = this.network.answers(this.patterns);
  }
}
