// The reader's edits and inputs, and what follows from them.

/** Return the rows on which edits are judged: all of them, or as many as stay instant. */
function testPatterns() {
  const [mostRows, sequenceRows, work] = [4096, 256, 1e7];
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
    return Object.entries(this.numbers).some(([kind, all]) =>
      all.some((n, i) => n !== plan[kind][i]),
    );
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
