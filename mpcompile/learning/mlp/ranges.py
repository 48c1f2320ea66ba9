"""Min-max scaling of an MLP's inputs and targets to -1 ... 1, and back into its weights."""

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.values import Array, Floats, floats


class Ranges:
    """The middle and the half-width of each column; 0 and 1 where nothing is scaled."""

    def __init__(self, data: Data, scale: bool) -> None:
        self.input_middle, self.input_half = _range(data.inputs, data.false_input, scale)
        self.target_middle, self.target_half = _range(data.targets, data.false_target, scale)

    def scaled_inputs(self, inputs: Array) -> Floats:
        return (floats(inputs) - self.input_middle) / self.input_half

    def scaled_targets(self, targets: Array) -> Floats:
        return (floats(targets) - self.target_middle) / self.target_half

    def unscaled(self, layers: Layers, vector: Floats) -> Floats:
        """Return weights that take and give the user's own numbers."""
        first, *_, last = layers.matrices(vector := vector.copy())
        first[:, :-1] /= self.input_half
        first[:, -1] -= first[:, :-1] @ self.input_middle
        last *= self.target_half[:, None]
        last[:, -1] += self.target_middle
        return vector


def _range(columns: Array, false: int | None, scale: bool) -> tuple[Floats, Floats]:
    if scale and false is None:
        low, high = floats(columns.min(axis=0)), floats(columns.max(axis=0))
        return (low + high) / 2, np.where(high > low, (high - low) / 2, 1.0)
    middle = 0.5 if scale and false == 0 else 0.0
    return np.full(columns.shape[1], middle), np.full(columns.shape[1], 1 - middle)
