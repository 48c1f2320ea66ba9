"""Smooth hidden layers and a linear output layer: the forward pass, and backpropagation."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from mpcompile.learning.values import Array, Floats


class Layers:
    """The shape of an MLP. Its weights are one vector: a layer at a time, a unit at a time, with
    each unit's bias after its weights. Values hold a pattern in each column, over a row of ones.
    """

    def __init__(self, sizes: Sequence[int], activation: str) -> None:
        self.sizes, self.activation = tuple(sizes), activation
        self.low = -1 if activation == "tanh" else 0  # a hidden unit runs from this to 1
        self.size = 0
        self._parts = []
        for inputs, units in pairwise(sizes):
            start, self.size = self.size, self.size + units * (inputs + 1)
            self._parts.append((slice(start, self.size), (units, inputs + 1)))

    @cached_property
    def _identity(self) -> Floats:
        return np.eye(self.sizes[-1])

    def matrices(self, vector: Floats) -> list[Floats]:
        """Return a view of each layer's weights, with the biases as the last column."""
        return [vector[span].reshape(shape) for span, shape in self._parts]

    def forward(self, vector: Floats, inputs: Floats) -> list[Floats]:
        """Return the values of the inputs, of each hidden layer, and of the outputs."""
        *hidden, last = self.matrices(vector)
        values = [inputs]
        for matrix in hidden:
            layer = np.empty((len(matrix) + 1, inputs.shape[1]))
            nets = matrix.dot(values[-1], layer[:-1])
            if self.activation == "tanh":
                np.tanh(nets, nets)
            else:
                nets[:] = 0.5 + 0.5 * np.tanh(0.5 * nets)  # the logistic, and it cannot overflow
            layer[-1] = 1.0
            values.append(layer)
        return [*values, last.dot(values[-1])]

    def backward(self, vector: Floats, values: list[Floats], final: Floats) -> list[Floats]:
        """Carry derivatives by the output layer's net inputs back to every layer's."""
        sensitivities = [final]
        for matrix, layer in zip(self.matrices(vector)[:0:-1], values[-2:0:-1], strict=True):
            a = layer[:-1]
            slope = 1.0 - a * a if self.activation == "tanh" else a * (1.0 - a)
            sensitivities.append(slope * matrix[:, :-1].T.dot(sensitivities[-1]))
        return sensitivities[::-1]

    def gradient(self, values: list[Floats], sensitivities: list[Floats]) -> Floats:
        layers = zip(sensitivities, values, strict=False)
        return np.concatenate([s.dot(below.T).ravel() for s, below in layers])

    def derivatives(
        self, vector: Floats, values: list[Floats], outputs: Array, patterns: Array
    ) -> tuple[list[Floats], list[Floats]]:
        """Return values and sensitivities, with a column for each pair of output and pattern."""
        chosen = [layer.take(patterns, 1) for layer in values]
        return chosen, self.backward(vector, chosen, self._identity.take(outputs, 1))

    def jacobian(self, values: list[Floats], sensitivities: list[Floats]) -> Floats:
        """Return (weights, columns): the gradient of each column apart."""
        jacobian = np.empty((self.size, values[0].shape[1]))
        for (span, shape), s, below in zip(self._parts, sensitivities, values, strict=False):
            np.multiply(s[:, None], below, jacobian[span].reshape(*shape, -1))
        return jacobian

    def overlaps(self, values: list[Floats], sensitivities: list[Floats]) -> Floats:
        """Return J'J for the Jacobian J. A layer's share factors, as its gradients are outer
        products."""
        total = _products(sensitivities[0], values[0])
        for s, below in zip(sensitivities[1:], values[1:], strict=False):
            total += _products(s, below)
        return total


def _products(first: Floats, second: Floats) -> Floats:
    # The copies keep NumPy from its symmetric product, which is slower on flat matrices.
    products: Floats = first.T.dot(first.copy())
    products *= second.T.dot(second.copy())
    return products


def as_columns(rows: Floats) -> Floats:
    columns = np.ones((rows.shape[1] + 1, len(rows)))
    columns[:-1] = rows.T
    return columns
