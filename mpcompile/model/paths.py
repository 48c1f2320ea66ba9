"""The order of a graph's nodes, and the lengths of its paths.

A graph is given by rows: node `v` reads `sources[starts[v]:starts[v + 1]]`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Ints

NO_PATH = -1


class Paths(NamedTuple):
    """Per node, the lengths of the paths that end there."""

    shortest: Ints  # from an input, or NO_PATH
    longest: Ints  # from an input, or NO_PATH
    depth: Ints  # from anywhere


def topological_order(starts: Ints, sources: Ints) -> Ints | None:
    """Return the nodes with each after all that it reads, or None if there is a cycle."""
    fanin = np.diff(starts)
    nodes = np.arange(len(fanin))
    targets = np.repeat(nodes, fanin)
    if (sources < targets).all():
        return nodes
    readers = targets[np.argsort(sources, kind="stable")].tolist()
    bounds = [0, *np.bincount(sources, minlength=len(nodes)).cumsum().tolist()]
    waiting, order = fanin.tolist(), nodes[fanin == 0].tolist()
    for node in order:
        for reader in readers[bounds[node] : bounds[node + 1]]:
            waiting[reader] -= 1
            if not waiting[reader]:
                order.append(reader)
    return np.array(order) if len(order) == len(nodes) else None


def chain_starts(parents: Ints) -> tuple[Ints, Ints]:
    """Follow each node's parent to a node that is its own; return that, and how far it is."""
    distances = (parents != np.arange(len(parents))).astype(np.int64)
    while (further := distances[parents]).any():
        parents, distances = parents[parents], distances + further
    return parents, distances


def path_lengths(starts: Ints, sources: Ints, order: Ints, inputs: Sequence[int]) -> Paths:
    count, fanin = len(order), np.diff(starts)
    # Relays are most of a large network, so each chain of them is taken as one long connection.
    parents = np.arange(count)
    parents[fanin == 1] = sources[starts[:-1][fanin == 1]]
    origins, delays = chain_starts(parents)
    ends, lengths = origins[sources].tolist(), (delays[sources] + 1).tolist()
    shortest, longest, depth = [count] * count, [-count] * count, [0] * count
    for node in inputs:
        shortest[node] = longest[node] = 0
    joins = order[fanin[order] > 1]
    for node, start, stop in zip(
        joins.tolist(), starts[joins].tolist(), starts[joins + 1].tolist(), strict=True
    ):
        least, most, deepest = count, -count, 0
        for link in range(start, stop):  # comparing is twice as quick as calling min and max
            source, length = ends[link], lengths[link]
            if shortest[source] + length < least:
                least = shortest[source] + length
            if longest[source] + length > most:
                most = longest[source] + length
            if depth[source] + length > deepest:
                deepest = depth[source] + length
        shortest[node], longest[node], depth[node] = least, most, deepest
    low, high, deep = (
        np.fromiter(v, np.int64)[origins] + delays for v in (shortest, longest, depth)
    )
    return Paths(np.where(high >= 0, low, NO_PATH), np.where(high >= 0, high, NO_PATH), deep)
