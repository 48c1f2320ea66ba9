"""A draft with its latches closed again, as connections that reach back some patterns."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from mpcompile.model.arrays import Bools, Ints
from mpcompile.model.circuit import Circuit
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

    @property
    def targets(self) -> Ints:
        return np.repeat(np.arange(self.end + 1), np.diff(self.starts))

    @property
    def port_outputs(self) -> Bools:
        """Per edge, whether it is an output that is no neuron, and so must pass a relay."""
        return (self.sources < self.first_unit) & (self.targets == self.end)

    @property
    def has_memory(self) -> bool:
        return bool(self.delays.any())


def close_latches(draft: Draft, circuit: Circuit, never: Unit) -> Graph:
    """Return what the outputs of `circuit` need of a draft of its cut-open logic."""
    start, output_count = len(circuit.inputs) + 1, len(circuit.outputs)
    units, zero = [*draft.units, never], draft.first_unit + len(draft.units)
    origin, delay = list(range(zero + 1)), [0] * (zero + 1)
    nexts = dict(enumerate(draft.outputs[output_count:], start))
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
