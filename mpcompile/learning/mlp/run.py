"""The result of training an MLP."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self
from warnings import warn

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.mlp.layers import Layers, as_columns
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.mlp.sharpening import Sharpening, sharpen
from mpcompile.learning.run import Record, Run
from mpcompile.learning.values import Array, Floats, floats
from mpcompile.model.names import counted
from mpcompile.model.network import Network

MOST_TRACED = 1000  # weights, up to which a run keeps its path


@dataclass(eq=False, repr=False, kw_only=True)
class MlpRun(Run):
    """The weights take and give the user's own numbers, whatever scaling training used."""

    layers: Layers
    vector: Floats
    ranges: Ranges
    path: list[Floats]  # scaled weights, on the descent that led to `vector`; none if too many
    errors: dict[str, Floats]
    restarts: int = 0
    hinge: bool = False
    steps: list[Record] = field(default_factory=list)  # of the rule backprop-step

    @classmethod
    def of(cls, layers: Layers, ranges: Ranges, scaled: Floats, **fields: Any) -> Self:
        matrices = layers.matrices(vector := ranges.unscaled(layers, scaled))
        return cls(
            weights=[matrix[:, :-1].copy() for matrix in matrices],
            bias=[matrix[:, -1].copy() for matrix in matrices],
            layers=layers,
            vector=vector,
            ranges=ranges,
            **fields,
        )

    @cached_property
    def trajectory(self) -> Floats:
        """(epochs + 1, weights) from the best start on; a unit's bias follows its weights."""
        return np.array([self.ranges.unscaled(self.layers, vector) for vector in self.path])

    def activations(self, inputs: Array) -> Floats:
        return self.layers.forward(self.vector, as_columns(floats(inputs)))[-1].T

    @property
    def curves(self) -> dict[str, Floats]:
        return self.errors

    @property
    def measure(self) -> str:
        return "squared hinge error" if self.hinge else super().measure

    @cached_property
    def history(self) -> list[Record]:
        """A row an epoch, with its errors; for backprop-step, the steps."""
        return self.steps or [
            Record(
                epoch=epoch, **{name: float(curve[epoch]) for name, curve in self.errors.items()}
            )
            for epoch in range(1, len(self.errors["training"]))
        ]

    @cached_property
    def sharpening(self) -> Sharpening:
        """The MLP with step units, and how that compares with it."""
        if self.data.false_target is None:
            raise Error("this MLP fits real numbers, which no network of 0/1 neurons can give")
        return sharpen(self)

    @property
    def network(self) -> Network:
        """The MLP with step units. It warns if they answer differently."""
        if self.sharpening.changed:
            warn(str(self.sharpening), stacklevel=2)
        return self.sharpening.network

    @property
    def notes(self) -> list[str]:
        notes = [f"restarted {counted(self.restarts, 'time')}"] if self.restarts else []
        if self.stop == "diverged":
            notes.append(
                f"the rate {float(self.settings.rate or 0):g} is too high; try a tenth of it"
            )
        elif self.stop == "converged" and self.misclassified:
            notes.append(
                "this is a local minimum, or the best fit; try more hidden units or restarts"
            )
        elif self.misclassified is None and _look_like_classes(self.data.targets):
            notes.append("the targets were fitted as numbers; if they are classes, set decode")
        return notes


def _look_like_classes(targets: Array) -> bool:
    whole = targets.shape[1] == 1 and not (targets % 1).any()
    return whole and len(np.unique(targets)) <= min(10, len(targets) // 3)
