"""The Hamming network: score each stored pattern, then let the scores compete."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.data import Data, recoded
from mpcompile.learning.memories.run import MemoryRun, State, doubles, whole
from mpcompile.learning.run import Record
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import Array, floats
from mpcompile.model.names import listed
from mpcompile.synthesis.options import Progress


@dataclass(eq=False, repr=False, kw_only=True)
class HammingRun(MemoryRun):
    """A recall also has the first layer's `scores`, and `tied`: the leaders, if several."""

    @property
    def unit_names(self) -> list[str]:
        return self.labels

    def settle(self, probe: Array) -> Record:
        bipolar = 2 * probe - 1 if self.data.false_input == 0 else probe
        if np.abs(bipolar).max() > 1:
            raise Error(f"a probe's values must lie from {self.data.false_input} to 1")
        prototypes = self.weights.astype(np.int64)
        values, one = (bipolar, 1) if bipolar.dtype.kind == "i" else whole(bipolar)
        scores = (prototypes @ values).astype(object) + len(probe) * one
        (state, _), recall = self.follow(self._compete(scores, one))
        alive, leaders = np.flatnonzero(state > 0), np.flatnonzero(scores == scores.max())
        return Record(
            probe=floats(probe).tolist(),
            scores=doubles((scores, one)),
            **recall,
            winner=int(alive[0]) if len(alive) == 1 else None,
            tied=leaders.tolist() if len(leaders) > 1 else [],
        )

    def _compete(self, values: Array, one: int) -> Iterator[State]:
        """Each value loses epsilon times the sum of the others, down to 0."""
        top, bottom = Fraction(self.settings.epsilon or 0).as_integer_ratio()
        while True:
            yield values, one
            values, one = (
                np.maximum(bottom * values - top * (values.sum() - values), 0),
                one * bottom,
            )

    def outcome(self, recall: Record) -> str:
        if recall.tied:
            return f"tie: {listed([self.labels[i] for i in recall.tied])}"
        return super().outcome(recall)

    @property
    def misclassified(self) -> int:
        """A stored pattern scores above all others but its twins, so only twins go unrecalled."""
        counts = np.unique(self.weights, axis=0, return_counts=True)[1]
        return int(counts[counts > 1].sum())

    def predict(self, patterns: Any) -> Any:
        """Return each probe's winner: its label, or its place from 0; None if there is none."""
        probes, lone = self.data.patterns(patterns)
        names = range(len(self.data)) if self.data.classes is None else self.labels
        winners = [
            None if (w := self.settle(probe).winner) is None else names[w] for probe in probes
        ]
        return winners[0] if lone else winners

    @property
    def notes(self) -> list[str]:
        rivals = len(self.data) - 1
        if (self.settings.epsilon or 0) * rivals >= 1:
            return [f"epsilon should be below 1/{rivals}, or the leader may be silenced too"]
        return []


def store(data: Data, test: Data | None, settings: Settings, progress: Progress) -> HammingRun:
    if data.false_input is None:
        raise Error("a Hamming network stores patterns of -1/1 or 0/1 only")
    return HammingRun(
        settings=settings.filled(epsilon=settings.epsilon or Fraction(1, max(2, len(data)))),
        data=data,
        weights=floats(recoded(data.inputs, -1, "the patterns")),
        bias=np.full(len(data), float(len(data.input_names))),
        step_limit=settings.max_epochs or 1000,
    )
