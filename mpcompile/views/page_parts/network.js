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
