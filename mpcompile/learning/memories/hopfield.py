"""The Hopfield network, in Fausett's discrete form and in Hagan's clipped linear one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.data import Data, recoded
from mpcompile.learning.memories.run import MemoryRun, State, doubles, whole
from mpcompile.learning.run import Record
from mpcompile.learning.settings import Settings, is_unset
from mpcompile.learning.values import EXERCISE_CELLS, Array, floats, numeric
from mpcompile.synthesis.options import Progress

MAX_UNITS = 10_000
LONGEST_DENOMINATOR = 10**6
CAPACITY = 0.14  # random patterns a unit (Amit, Gutfreund and Sompolinsky, 1985)


@dataclass(eq=False, repr=False, kw_only=True)
class HopfieldRun(MemoryRun):
    links: State  # the weights, with the bias as a last column

    @property
    def unit_names(self) -> tuple[str, ...]:
        return self.data.input_names

    def settle(self, probe: Array) -> Record:
        if self.data.false_input == 0 and (probe < 0).any():
            raise Error("the stored patterns are 0/1, so a probe must be too")
        start = whole(probe) if self.links[0].dtype == object else (floats(probe), 1)
        steps = self._all_at_once if self.convention == "hagan" else self._one_by_one
        _, recall = self.follow(steps(*start))
        matches = np.flatnonzero((floats(self.data.inputs) == recall.state).all(axis=1))
        winner = int(matches[0]) if len(matches) else None
        return Record(probe=doubles(start), **recall, winner=winner)

    def _one_by_one(self, probe: Array, one: int) -> Iterator[State]:
        links, unit = self.links
        state = probe
        while True:
            yield state, one
            state = state.copy()
            for i, row in enumerate(links):
                if net := probe[i] * unit + row[:-1] @ state + row[-1] * one:
                    state[i] = one if net > 0 else one * (self.data.false_input or 0)

    def _all_at_once(self, state: Array, one: int) -> Iterator[State]:
        links, unit = self.links
        while True:
            yield state, one
            nets, one = links[:, :-1] @ state + links[:, -1] * one, one * unit
            state = np.array([max(-one, min(one, net)) for net in nets], nets.dtype)

    @property
    def notes(self) -> list[str]:
        room = max(1, round(CAPACITY * len(self.weights)))
        if self.misclassified and len(self.data) > room:
            return [f"{len(self.weights):,} units hold only about {room:,} unrelated patterns"]
        return []


def store(data: Data, test: Data | None, settings: Settings, progress: Progress) -> HopfieldRun:
    """Sum the patterns' outer products, unless the weights are given."""
    size, hagan = len(data.input_names), settings.book.name == "hagan"
    if size > MAX_UNITS:
        raise LimitError(f"a Hopfield network has at most {MAX_UNITS:,} units, not {size:,}")
    if data.false_input not in ((-1,) if hagan else (-1, 0)):
        raise Error(f"a Hopfield network stores patterns of -1/1{'' if hagan else ' or 0/1'} only")
    if is_unset(settings.weights):
        bipolar = floats(recoded(data.inputs, -1, "the patterns"))
        weights = (bipolar.T @ bipolar).astype(np.int64)
        if not hagan:  # units that all move at once need the diagonal, or they can swing for ever
            np.fill_diagonal(weights, 0)
    elif (weights := numeric(settings.weights, "the weights")).shape != (size, size):
        raise Error(f"{size} units need {size} x {size} weights, not the shape {weights.shape}")
    bias = numeric(0 if settings.bias is None else settings.bias, "the bias")
    if bias.shape not in ((), (size,)):
        raise Error(f"give one bias for each unit: {size}, not {bias.size}")
    bias = np.broadcast_to(bias, size)
    return HopfieldRun(
        settings=settings,
        data=data,
        weights=floats(weights),
        bias=floats(bias) if bias.any() else None,
        links=_links(np.column_stack([weights, bias])),
        step_limit=settings.max_epochs or 1000,
    )


def _links(values: Array) -> State:
    """An exercise's weights stay exact. Many, or long ones, would make each step slow."""
    if values.size <= EXERCISE_CELLS and (links := whole(values))[1] <= LONGEST_DENOMINATOR:
        return links
    return floats(values), 1
