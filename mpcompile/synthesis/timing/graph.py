"""A draft with its latches closed again, as connections that reach back some patterns."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from mpcompile.model.arrays import Bools, Ints
from mpcompile.model.circuit import Circuit
from mpcompile.model.network import BIAS
from mpcompile.synthesis.draft import Draft, Unit
from mpcompile.synthesis.latches import follow_chains


@dataclass(frozen=True)
class Graph:
    """The nodes are the bias, the inputs, `start`, the units, and `end`, which reads the outputs.

    Node v has the edges `starts[v]` to `starts[v + 1] - 1`. An edge without delay comes from an
    earlier node.
    """

    start: int
    starts: Ints
    sources: Ints  # per edge
    delays: Ints  # per edge, in patterns
    weights: list[int]  # per edge of a unit
    thresholds: list[int]  # per unit
    labels: dict[str, int]

    @property
    def first_unit(self) -> int:
        return self.start + 1

    @property
    def end(self) -> int:
        return self.first_unit + len(self.thresholds)

    @cached_property
    def targets(self) -> Ints:
        return np.repeat(np.arange(self.end + 1), np.diff(self.starts))

    @cached_property
    def must_relay(self) -> Bools:
        """Per edge, whether it needs a relay whatever the timing.

        An output must be a neuron; and `start`, read directly, is no other node than the bias.
        """
        sources, targets = self.sources, self.targets
        beside_bias = (sources == self.start) & np.isin(targets, targets[sources == BIAS])
        return beside_bias | (sources < self.first_unit) & (targets == self.end)

    @property
    def has_memory(self) -> bool:
        return bool(self.delays.any())


def close_latches(draft: Draft, circuit: Circuit, relay_weight: int) -> Graph:
    """Return what the outputs of `circuit` need of a draft of its cut-open logic."""
    start, output_count = len(circuit.inputs) + 1, len(circuit.outputs)
    units = list(draft.units)
    nexts = dict(enumerate(draft.outputs[output_count:], start))
    for latch in _twins(draft, nexts):  # a neuron cannot read one source twice
        node, nexts[latch] = nexts[latch], draft.first_unit + len(units)
        relay = Unit((node,), (relay_weight,), relay_weight)
        units.append(units[node - draft.first_unit] if node >= draft.first_unit else relay)
    zero = draft.first_unit + len(units)
    units.append(Unit((), (), relay_weight))
    origin, delay = list(range(zero + 1)), [0] * (zero + 1)
    for latch, found in follow_chains(nexts, zero).items():
        origin[latch], delay[latch] = found

    live, pending = np.zeros(zero + 1, bool), draft.outputs[:output_count]
    while pending:
        node = origin[pending.pop()]
        if node >= draft.first_unit and not live[node]:
            live[node] = True
            pending += units[node - draft.first_unit].sources
    units = [units[k] for k in np.flatnonzero(live[draft.first_unit :])]
    number = start + live.cumsum()
    number[:start] = range(start)

    rows = [(), *[()] * start, *(unit.sources for unit in units), draft.outputs[:output_count]]
    read = np.fromiter(chain.from_iterable(rows), np.int64)
    return Graph(
        start=start,
        starts=np.cumsum([0, *map(len, rows)]),
        sources=number[origin][read],
        delays=np.array(delay)[read],
        weights=[weight for unit in units for weight in unit.weights],
        thresholds=[unit.threshold for unit in units],
        labels={name: int(number[node]) for name, node in draft.labels.items() if live[node]},
    )


def _twins(draft: Draft, nexts: dict[int, int]) -> list[int]:
    """Return the latches in use that store the same node as an earlier one."""
    if len(set(nexts.values())) == len(nexts):
        return []
    read = {*draft.outputs, *chain.from_iterable(unit.sources for unit in draft.units)}
    first: dict[int, int] = {}
    return [v for v, node in nexts.items() if v in read and first.setdefault(node, v) != v]
