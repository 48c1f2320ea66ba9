"""The error that an optimiser lowers, and its derivatives."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers, as_columns
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.values import Floats

CHUNK_CELLS = 1 << 21  # of the Jacobian, held at one time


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
        self.care = None if data.care.all() else data.care.T
        self.count = int(data.care.sum())
        self.hinge = hinge
        self.signs = np.where(data.targets.T == 1, 1.0, -1.0)
        self._identity = np.eye(len(self.targets))
        self._squared_units = ranges.target_half**2 / self.count
        self._safe = (1 - (data.false_target or 0)) / 2 / ranges.target_half[0] * (1 - 1e-6)

    def at(self, layers: Layers, vector: Floats) -> Point:
        values = layers.forward(vector, self.inputs)
        errors = self.targets - values[-1]
        if self.hinge:
            errors *= errors * self.signs > 0
        if self.care is not None:
            errors *= self.care
        return Point(vector, values, errors, float(np.vdot(errors, errors)) / self.count)

    def reported(self, point: Point) -> float:
        """The loss in the units of the user's targets."""
        return float(np.vecdot(point.errors, point.errors) @ self._squared_units)

    def all_right(self, point: Point) -> bool:
        """Whether every output is on its target's side of the middle."""
        return bool((point.errors * self.signs).max() < self._safe)

    def gradient(self, layers: Layers, point: Point) -> Floats:
        final = point.errors * (-2 / self.count)
        return layers.gradient(point.values, layers.backward(point.vector, point.values, final))

    def jacobians(
        self, layers: Layers, point: Point, whole: bool
    ) -> Iterator[tuple[Floats, Floats]]:
        """Yield the errors that are not 0, and (weights, errors) derivatives of their outputs."""
        outputs, patterns = point.errors.nonzero()
        size = len(patterns) if whole else max(1, CHUNK_CELLS // layers.size)
        for start in range(0, len(patterns), size):
            output, pattern = outputs[start : start + size], patterns[start : start + size]
            values = [layer.take(pattern, axis=1) for layer in point.values]
            final = self._identity.take(output, axis=1)
            sensitivities = layers.backward(point.vector, values, final)
            yield point.errors[output, pattern], layers.jacobian(values, sensitivities)
