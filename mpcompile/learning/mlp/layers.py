"""Smooth hidden layers and a linear output layer: the forward pass, and backpropagation."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from mpcompile.learning.values import Floats


class Layers:
    """The shape of an MLP. Its weights are one vector: a layer at a time, a unit at a time, with
    each unit's bias after its weights. Values hold a pattern in each column, over a row of ones.
    """

    def __init__(self, sizes: Sequence[int], activation: str) -> None:
        self.sizes, self.activation = tuple(sizes), activation
        self.shapes = [(units, inputs + 1) for inputs, units in pairwise(sizes)]
        bounds = [0, *accumulate(rows * columns for rows, columns in self.shapes)]
        self.spans = [slice(a, b) for a, b in pairwise(bounds)]
        self.size: int = bounds[-1]

    def matrices(self, vector: Floats) -> list[Floats]:
        """Return a view of each layer's weights, with the biases as the last column."""
        return [
            vector[span].reshape(shape) for span, shape in zip(self.spans, self.shapes, strict=True)
        ]

    def forward(self, vector: Floats, inputs: Floats) -> list[Floats]:
        """Return the values of the inputs, of each hidden layer, and of the outputs."""
        *hidden, last = self.matrices(vector)
        values = [inputs]
        for matrix in hidden:
            layer = np.empty((len(matrix) + 1, inputs.shape[1]))
            nets = np.dot(matrix, values[-1], out=layer[:-1])
            if self.activation == "tanh":
                np.tanh(nets, out=nets)
            else:
                nets[:] = 0.5 + 0.5 * np.tanh(0.5 * nets)  # the logistic, and it cannot overflow
            layer[-1] = 1
            values.append(layer)
        return [*values, np.dot(last, values[-1])]

    def backward(self, vector: Floats, values: list[Floats], final: Floats) -> list[Floats]:
        """Carry derivatives by the output layer's net inputs back to every layer's."""
        sensitivities = [final]
        for matrix, layer in zip(self.matrices(vector)[:0:-1], values[-2:0:-1], strict=True):
            a = layer[:-1]
            slope = 1 - a * a if self.activation == "tanh" else a * (1 - a)
            sensitivities.append(slope * np.dot(matrix[:, :-1].T, sensitivities[-1]))
        return sensitivities[::-1]

    def gradient(self, values: list[Floats], sensitivities: list[Floats]) -> Floats:
        layers = zip(sensitivities, values, strict=False)
        return np.concatenate([np.dot(s, below.T).ravel() for s, below in layers])

    def jacobian(self, values: list[Floats], sensitivities: list[Floats]) -> Floats:
        """Return (weights, patterns): the gradient of each pattern apart."""
        jacobian = np.empty((self.size, values[0].shape[1]))
        for span, shape, s, below in zip(
            self.spans, self.shapes, sensitivities, values, strict=False
        ):
            np.multiply(s[:, None], below, out=jacobian[span].reshape(*shape, -1))
        return jacobian


def as_columns(rows: Floats) -> Floats:
    columns = np.ones((rows.shape[1] + 1, len(rows)))
    columns[:-1] = rows.T
    return columns
