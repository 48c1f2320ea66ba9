"""AND under each single-layer rule: four roads to nearly the same line."""

from matplotlib.figure import Figure

import mpcompile as mp

figure = Figure(figsize=(17, 5.4), layout="constrained")
rules = ["hebb", "perceptron", "adaline", "delta-sigmoid"]
for rule, ax in zip(rules, figure.subplots(1, 4), strict=True):
    run = mp.train("x1 and x2", rule)
    print(f"{rule:14} weights {run.weights.round(3)}, bias {run.bias:.3g}; {run.reason}")
    assert mp.verify(run, "x1 and x2").equal
    mp.plot(run, "boundary", ax)
    ax.set_title(rule)
figure.savefig("and.png")

# Hebb's rule learns nothing from a target of 0, so the encoding matters.
binary = mp.train("x1 and x2", "hebb", encoding="binary")
print(f"hebb on 0/1    {binary.reason}")
assert not binary.correct
