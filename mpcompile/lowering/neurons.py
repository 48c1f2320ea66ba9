"""Neurons one at a time: which are mere relays, and the gates for the others."""

from collections.abc import Iterator, Sequence

import numpy as np

from mpcompile.lowering.sums import Sums
from mpcompile.model.arrays import Ints
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.network import Network

# A two-source neuron's truth table has bit a + 2b set if it fires on a and b. These are the tables
# of one AND gate, with whether it negates a, b and its result.
_ONE_GATE = {
    (1 << row) ^ (15 * negated): (~row & 1, ~row >> 1 & 1, negated)
    for row in range(4)
    for negated in (0, 1)
}

# What is needed to lower a neuron: a gate's three negations, or its weights and threshold.
Rule = tuple[int, int, int] | tuple[list[int], int]


def relayed(net: Network) -> Ints:
    """Return, per node, the node that it copies a step later; itself if it is no relay."""
    copied = np.arange(net.node_count)
    single = np.flatnonzero(np.diff(net.starts) == 1)
    links, thresholds = net.starts[single], net.thresholds[single]
    copies = (thresholds > 0) & (net.weights[links] >= thresholds)
    copied[net.first_neuron + single[copies]] = net.sources[links[copies]]
    return copied


def rules(net: Network, nodes: Ints, sources: Ints) -> Iterator[tuple[list[int], Rule]]:
    """Yield what each neuron in `nodes` reads, and its rule. `sources` is per connection."""
    rows = nodes - net.first_neuron
    starts, stops, thresholds = net.starts[rows], net.starts[rows + 1], net.thresholds[rows]
    pairs = stops - starts == 2
    a, b = net.weights[starts[pairs]], net.weights[starts[pairs] + 1]
    tables = np.zeros(len(rows), np.int64)
    tables[pairs] = sum((s >= thresholds[pairs]) << row for row, s in enumerate((0, a, b, a + b)))
    flat = sources.tolist()
    for row, start, stop, table in zip(
        *np.stack([rows, starts, stops, tables]).tolist(), strict=True
    ):
        rule = _ONE_GATE.get(table) or (net.weights[start:stop].tolist(), net.thresholds.item(row))
        yield flat[start:stop], rule


class NeuronBuilder(CircuitBuilder):
    """A circuit builder that also takes neurons."""

    def __init__(self) -> None:
        super().__init__()
        self._sums = Sums(self)

    def neuron(self, rule: Rule, sources: Sequence[int], literals: Sequence[int]) -> int:
        """Return the literal of a neuron whose `sources` are places in `literals`."""
        if len(rule) == 3:
            a, b = sources
            return self.and_(literals[a] ^ rule[0], literals[b] ^ rule[1]) ^ rule[2]
        return self._sums.at_least([literals[source] for source in sources], *rule)
