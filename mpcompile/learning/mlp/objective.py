"""The error that an optimiser lowers, and its derivatives."""

from typing import NamedTuple

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers, as_columns
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.values import Floats


class Point(NamedTuple):
    vector: Floats
    values: list[Floats]
    errors: Floats  # (outputs, patterns): target - output, or 0 where that does not count
    loss: float


class Objective:
    """The mean squared error over scaled data.

    With `hinge`, an output beyond its target counts as no error. Rows that are safely right then
    drop out of the Jacobian, and stop pulling against the rest.
    """

    def __init__(self, data: Data, ranges: Ranges, hinge: bool) -> None:
        self.inputs = as_columns(ranges.scaled_inputs(data.inputs))
        self.targets = np.ascontiguousarray(ranges.scaled_targets(data.targets).T)
        self.count = int(np.count_nonzero(data.care))
        self.care = None if self.count == data.care.size else data.care.T
        self.hinge = hinge
        self._signs = np.where(data.targets.T == 1, 1.0, -1.0)
        self._squared_units = ranges.target_half**2 / self.count
        self._safe = (1 - (data.false_target or 0)) / 2 / float(ranges.target_half[0]) * (1 - 1e-6)

    def at(self, layers: Layers, vector: Floats) -> Point:
        values = layers.forward(vector, self.inputs)
        errors = self.targets - values[-1]
        if self.hinge:
            np.putmask(errors, errors * self._signs < 0.0, 0.0)
        if self.care is not None:
            errors *= self.care
        flat = errors.ravel()
        return Point(vector, values, errors, float(flat.dot(flat)) / self.count)

    def reported(self, point: Point) -> float:
        """The loss in the units of the user's targets."""
        return float(np.vecdot(point.errors, point.errors).dot(self._squared_units))

    def all_right(self, point: Point) -> bool:
        """Whether every output is on its target's side of the middle."""
        return bool((point.errors * self._signs).max() < self._safe)

    def gradient(self, layers: Layers, point: Point) -> Floats:
        final = point.errors * (-2 / self.count)
        return layers.gradient(point.values, layers.backward(point.vector, point.values, final))
