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


def path_lengths(starts: Ints, sources: Ints, order: Ints, inputs: Sequence[int]) -> Paths:
    count = len(order)
    shortest, longest, depth = [count] * count, [-count] * count, [0] * count
    for node in inputs:
        shortest[node] = longest[node] = 0
    flat = sources.tolist()
    for node, start, stop in zip(
        order.tolist(), starts[order].tolist(), starts[order + 1].tolist(), strict=True
    ):
        if stop - start == 1:  # relays are most of a large network
            source = flat[start]
            shortest[node] = shortest[source] + 1
            longest[node] = longest[source] + 1
            depth[node] = depth[source] + 1
        elif stop > start:
            row = flat[start:stop]
            shortest[node] = min(map(shortest.__getitem__, row)) + 1
            longest[node] = max(map(longest.__getitem__, row)) + 1
            depth[node] = max(map(depth.__getitem__, row)) + 1
    reached = np.array(longest) >= 0
    return Paths(
        np.where(reached, shortest, NO_PATH), np.where(reached, longest, NO_PATH), np.array(depth)
    )
