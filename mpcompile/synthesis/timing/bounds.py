"""The least period that the loops allow, and how early and late each neuron may fire.

A node at time t holds its value for pattern k at step k*period + t. So an edge from u to v that
reaches back d patterns asks for  time[v] >= time[u] + 1 - d*period.
"""

from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Ints
from mpcompile.model.network import BIAS
from mpcompile.synthesis.timing.graph import Graph

ANY_TIME = -(2**40)  # the earliest time of a neuron that no input leads to

Row = list[tuple[int, int, int]]  # per edge: the far node, its steps and its delay


class Precedence(NamedTuple):
    """time[target] >= time[source] + steps - delay*period, for each edge."""

    sources: Ints
    targets: Ints
    steps: Ints
    delays: Ints

    def rows(self, node_count: int) -> list[Row]:
        rows: list[Row] = [[] for _ in range(node_count)]
        for source, target, steps, delay in zip(*(a.tolist() for a in self), strict=True):
            rows[target].append((source, steps, delay))
        return rows


class Bounds(NamedTuple):
    """In both sets of times the inputs are at 0, and `end` is at the least latency plus 1."""

    period: int
    earliest: Ints
    latest: Ints


def precedence(graph: Graph) -> Precedence:
    sources, targets = graph.sources, graph.targets
    # The bias is there at any step, so a neuron that reads it may run ahead of the inputs. One that
    # reads it twice, at different delays, must not: the two would be the same connection.
    steady = (sources == BIAS) | (sources == graph.start)
    free = steady & (np.bincount(targets, steady)[targets] == 1) & (targets != graph.end)
    steps = 1 + graph.must_relay
    return Precedence(sources[~free], targets[~free], steps[~free], graph.delays[~free])


def bounds(graph: Graph) -> Bounds:
    edges, count = precedence(graph), graph.end + 1
    rows = edges.rows(count)
    order = _sweep_order(edges, count) if graph.has_memory else list(range(count))
    floor = [0] * graph.first_unit + [ANY_TIME if graph.has_memory else 1] * len(graph.thresholds)
    period = 1
    while needed := _relax(rows, order, earliest := [*floor, 1], period):
        period = needed
    negated = [ANY_TIME] * graph.end + [-earliest[-1]]
    reversed_edges = edges._replace(sources=edges.targets, targets=edges.sources)
    _relax(reversed_edges.rows(count), order[::-1], negated, period)
    latest = -np.array(negated)
    latest[: graph.first_unit] = 0
    return Bounds(period, np.array(earliest), latest)


def _relax(rows: list[Row], order: list[int], times: list[int], period: int) -> int | None:
    """Raise `times` until every edge is met (Bellman-Ford), or return a period that it takes."""
    causes: dict[int, tuple[int, int]] = {}
    has_delays = any(delay for row in rows for _, _, delay in row)
    while True:
        before = times.copy()
        for node in order:
            for other, steps, delay in rows[node]:
                if (time := times[other] + steps - delay * period) > times[node]:
                    times[node], causes[node] = time, (other, delay)
        if not has_delays or times == before:
            return None
        if needed := _slowest_loop(causes):
            return needed


def _slowest_loop(causes: dict[int, tuple[int, int]]) -> int:
    """The most steps a pattern, rounded up, of any loop of nodes that made each other late."""
    slowest, walk_of = 0, dict[int, int]()
    for walk, node in enumerate(causes):
        path = []
        while node in causes and node not in walk_of:
            walk_of[node] = walk
            path.append(node)
            node = causes[node][0]
        if walk_of.get(node) == walk:
            loop = path[path.index(node) :]
            slowest = max(slowest, -(-len(loop) // sum(causes[v][1] for v in loop)))
    return slowest


def _sweep_order(edges: Precedence, count: int) -> list[int]:
    """Each node after its sources, but for delayed edges that close a loop, so few sweeps do."""
    readers: list[list[int]] = [[] for _ in range(count)]
    for source, target in zip(edges.sources.tolist(), edges.targets.tolist(), strict=True):
        readers[source].append(target)
    waiting = np.bincount(edges.targets, minlength=count).tolist()
    order: dict[int, None] = {}
    for first in [*(node for node in range(count) if not waiting[node]), *range(count)]:
        ready = [first]
        for node in ready:
            if node not in order:
                order[node] = None
                for reader in readers[node]:
                    waiting[reader] -= 1
                    if not waiting[reader]:
                        ready.append(reader)
    return list(order)
