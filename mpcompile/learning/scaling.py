"""Min-max scaling."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Self

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.run import Run
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import EXERCISE_CELLS, Array, Floats, floats, fractions
from mpcompile.model.names import counted, listed


class Scaling(NamedTuple):
    """Maps each column to (v - min) / (max - min), and a constant one to v - min."""

    min: Array
    max: Array

    @classmethod
    def of(cls, columns: Array) -> Self:
        return cls(fractions(columns.min(axis=0)), fractions(columns.max(axis=0)))

    @property
    def span(self) -> Array:
        return np.where(self.max > self.min, self.max - self.min, 1) * Fraction(1)

    def __call__(self, columns: Array) -> Array:
        if columns.size <= EXERCISE_CELLS:
            return (fractions(columns) - self.min) / self.span
        return (floats(columns) - floats(self.min)) / floats(self.span)


@dataclass(eq=False, repr=False, kw_only=True)
class ScalingRun(Run):
    """The range of each column. `predict` scales other rows by it, and does not clip them."""

    scaling: Scaling

    @property
    def min(self) -> Floats:
        return floats(self.scaling.min)

    @property
    def max(self) -> Floats:
        return floats(self.scaling.max)

    @property
    def scaled(self) -> Floats:
        return self.activations(self.data.inputs)

    def activations(self, inputs: Array) -> Floats:
        return floats(self.scaling(inputs))

    @property
    def mse(self) -> None:
        return None

    @property
    def correct(self) -> bool:
        return True

    @property
    def reason(self) -> str:
        return f"one pass: {counted(len(self.min), 'column')} scaled to the range 0 to 1"

    @property
    def notes(self) -> list[str]:
        flat = [self.data.input_names[i] for i in np.flatnonzero(self.min == self.max)]
        return (
            [f"a constant column has no range, and is scaled to 0: {listed(flat)}"] if flat else []
        )


def fit_scaling(data: Data, test: Data | None, settings: Settings, progress: Any) -> ScalingRun:
    return ScalingRun(
        settings=settings, data=data.unlabelled(), weights=None, scaling=Scaling.of(data.inputs)
    )
