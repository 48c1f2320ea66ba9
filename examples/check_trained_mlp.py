"""Does an MLP of step units, trained elsewhere, compute the parity of three bits?"""

import numpy as np

import mpcompile as mp

# Each matrix is (inputs, units). The hidden units fire on at least one, two and three inputs.
weights = [
    np.array([[0.9, 1.1, 0.7], [1.2, 1.0, 0.8], [1.1, 0.9, 0.6]]),
    np.array([1.3, -1.4, 1.2]),
]
biases = [np.array([-0.5, -1.6, -2.1]), np.array([-0.4])]
parity = "x1 xor x2 xor x3"

verdict = mp.verify(mp.from_layers(weights, biases), parity)
print("as trained, equal to parity:", verdict.equal)
assert verdict.equal

biases[0][2] = -2.11  # just out of reach of 0.7 + 0.8 + 0.6
verdict = mp.verify(mp.from_layers(weights, biases), parity)
print("with one bias moved by 0.01, it fails on", verdict.counterexample)
assert verdict.counterexample == {"x1": 1, "x2": 1, "x3": 1}
