"""Prove that an MLP of step units, trained elsewhere, computes parity; then spoil one weight."""

import numpy as np

import mpcompile as mp

# As scikit-learn and Keras store them: a row for each input, a column for each unit.
hidden = np.array([[0.93, 1.08, 0.97], [1.02, 0.95, 1.11], [0.88, 1.01, 1.04]])
output = np.array([[1.9], [-2.1], [2.2]])
biases = [np.array([-0.45, -1.52, -2.61]), np.array([-0.8])]

verdict = mp.verify("x1 xor x2 xor x3", mp.from_layers([hidden, output], biases))
print(verdict.summary)
assert verdict.equal

hidden[2, 1] = 0.5
verdict = mp.verify("x1 xor x2 xor x3", mp.from_layers([hidden, output], biases))
print(verdict.summary, *verdict.explanation, sep="\n  ")
assert verdict.counterexample == {"x1": 0, "x2": 1, "x3": 1}  # 0.95 + 0.5 misses 1.52
