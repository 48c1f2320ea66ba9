"""Changing a region's connections, and keeping its order and its simulation up to date."""

import numpy as np

from mpcompile.synthesis.threshold.kernel.state import (
    FREE,
    VACANT,
    Array,
    Region,
)


def below(g: Region, bound: int) -> int:
    """Draw a number from range(bound), the same whether compiled or not."""
    g.seed = g.seed * 48271 % 2147483647
    return (g.seed >> 4) % bound


def any_source(g: Region, node: int) -> int:
    return g.source[node, below(g, g.fanin[node])]


def mortal(g: Region, node: int) -> bool:
    """Whether `node` goes once nothing in the region reads it."""
    return g.role[node] == FREE and not g.pinned[node]


def connect(g: Region, node: int, source: int, weight: int) -> None:
    i = g.fanin[node]
    while i and abs(g.weight[node, i - 1]) < abs(weight):
        g.source[node, i], g.weight[node, i] = g.source[node, i - 1], g.weight[node, i - 1]
        i -= 1
    g.source[node, i], g.weight[node, i] = source, weight
    g.fanin[node] += 1
    g.reader[source, g.fanout[source]] = node
    g.fanout[source] += 1


def disconnect(g: Region, node: int) -> None:
    for i in range(g.fanin[node]):
        source = g.source[node, i]
        g.fanout[source] -= 1
        k = g.fanout[source]
        while g.reader[source, k] != node:
            k -= 1
        g.reader[source, k] = g.reader[source, g.fanout[source]]
    g.fanin[node] = 0


def rewire(g: Region, node: int, sources: Array, weights: Array, threshold: int) -> None:
    disconnect(g, node)
    for i in range(len(sources)):
        connect(g, node, sources[i], weights[i])
    g.threshold[node] = threshold


def sweep(g: Region) -> None:
    """Vacate the neurons that nothing reads."""
    for i in range(g.nodes - 1, g.inputs - 1, -1):
        node = g.order[i]
        if g.fanout[node] == 0 and g.role[node] == FREE and not g.pinned[node]:
            disconnect(g, node)
            g.role[node] = VACANT


def mark_downstream(g: Region, node: int) -> None:
    """Take a new stamp, and put it on `node` and on all that depends on it."""
    g.stamp += 1
    stamp = g.downstream[node] = g.stamp
    g.stack[0], top, work = node, 1, 0
    while top:
        top -= 1
        source = g.stack[top]
        work += g.fanout[source]
        for k in range(g.fanout[source]):
            reader = g.reader[source, k]
            if g.downstream[reader] != stamp:
                g.downstream[reader], g.stack[top] = stamp, reader
                top += 1
    g.work += 4 * work


def sink_downstream(g: Region) -> None:
    """Move the stamped nodes to the end of the order, so that they may read any of the rest."""
    kept, moved = g.inputs, 0
    for i in range(g.inputs, g.nodes):
        node = g.order[i]
        if g.downstream[node] == g.stamp:
            g.stack[moved] = node
            moved += 1
        else:
            g.order[kept], g.position[node] = node, kept
            kept += 1
    for i in range(moved):
        g.order[kept + i], g.position[g.stack[i]] = g.stack[i], kept + i
    g.work += 6 * g.nodes


def place_before_readers(g: Region, node: int) -> None:
    """Find a new node its place in the order."""
    for i in range(g.position[node], g.inputs, -1):
        g.order[i] = g.order[i - 1]
    g.order[g.inputs] = node
    mark_downstream(g, node)
    sink_downstream(g)


def weigh(g: Region, sources: Array, weights: Array, start: int, sums: Array) -> None:
    """Fill `sums` with the weighted sums on the patterns from `start` on."""
    for p in range(len(sums)):
        sums[p] = 0
    for i in range(len(sources)):
        row, weight = g.values[sources[i], start:], np.int32(weights[i])
        for p in range(len(sums)):
            sums[p] += weight * row[p]
    g.work += (len(sources) + 2) * (10 + len(sums) // 8)


def simulate(g: Region, node: int) -> None:
    count, threshold, row = g.fanin[node], np.int32(g.threshold[node]), g.values[node]
    sums = g.sums[: g.patterns]
    weigh(g, g.source[node, :count], g.weight[node, :count], 0, sums)
    for p in range(len(sums)):
        row[p] = sums[p] >= threshold


def obeys(weights: Array, threshold: int) -> bool:
    """McCulloch and Pitts' rules: equal excitation, which any one inhibitor overrules."""
    unit = total = 0
    for weight in weights:
        if weight > 0:
            if unit and weight != unit:
                return False
            unit, total = weight, total + weight
    for weight in weights:  # noqa: SIM110 - numba has no generators
        if weight < 0 and total + weight >= threshold:
            return False
    return True
