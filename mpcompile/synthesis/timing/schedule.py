"""Timing a graph: the least period, then the least latency, then the fewest relays."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mpcompile.model.arrays import Ints
from mpcompile.model.network import BIAS, MAX_NEURONS
from mpcompile.synthesis.timing.bounds import bounds, precedence
from mpcompile.synthesis.timing.differences import Differences, improve, minimise
from mpcompile.synthesis.timing.graph import Graph

MAX_WHOLE = 60_000  # units; a larger graph is retimed a block at a time
BLOCK = 8_000


@dataclass(frozen=True)
class Schedule:
    """Each node feeds one chain of relays, which its readers tap where they need."""

    graph: Graph
    period: int
    times: Ints  # per node: it holds its value for pattern k at step k*period + time
    taps: Ints  # per edge, the relays that it passes
    is_rough: bool = False  # whether other times may need fewer relays

    @property
    def latency(self) -> int:
        return int(self.times[-1]) - 1

    @cached_property
    def chains(self) -> Ints:
        """Per node, its relays."""
        lengths = np.zeros(self.graph.end, np.int64)
        np.maximum.at(lengths, self.graph.sources, self.taps)
        return lengths

    @property
    def neuron_count(self) -> int:
        return len(self.graph.thresholds) + int(self.chains.sum())


def schedule(graph: Graph, timing: str) -> Schedule:
    """In a large graph this leaves a few needless relays, which `finish` takes out."""
    period, earliest, latest = bounds(graph)
    if timing == "hold" and not graph.has_memory:
        return Schedule(graph, int(earliest[-1]) - 1, earliest, graph.must_relay.astype(np.int64))
    extremes = (_timed(graph, period, times, times) for times in (earliest, latest))
    plan = min(extremes, key=lambda plan: plan.neuron_count)
    at_least = _timed(graph, period, latest, earliest).neuron_count
    if at_least == plan.neuron_count or at_least > MAX_NEURONS:
        return plan
    return _retime(plan, rough=True)


def finish(plan: Schedule) -> Schedule:
    return _retime(plan, rough=False) if plan.is_rough else plan


def _timed(graph: Graph, period: int, sent: Ints, read: Ints) -> Schedule:
    taps = read[graph.targets] - sent[graph.sources] + _lags(graph, period)
    taps[graph.sources == BIAS] = 0
    return Schedule(graph, period, read, np.maximum(taps, graph.must_relay))


def _lags(graph: Graph, period: int) -> Ints:
    """An edge passes  time[target] - time[source] + lag  relays. An input lasts a whole period."""
    return graph.delays * period - 1 - (graph.sources < graph.first_unit) * (period - 1)


def _retime(plan: Schedule, rough: bool) -> Schedule:
    """Move to the times with the fewest relays (Leiserson and Saxe's retiming, 1991).

    There are two unknowns a node: its time, and that of the last relay in its chain.
    """
    graph, count = plan.graph, plan.graph.end + 1
    order, relayed = precedence(graph), graph.sources != BIAS
    nodes = np.arange(graph.end)
    time = np.where(np.arange(count) < graph.first_unit, 0, np.arange(count))  # inputs are at 0
    last = count + nodes
    # Without memory nothing runs ahead of the inputs, not even a neuron that reads only the bias.
    units = nodes[:0] if graph.has_memory else nodes[graph.first_unit :]
    unfed = units[np.bincount(order.targets, minlength=count)[units] == 0]
    groups = [
        (time[order.sources], order.targets, order.steps - order.delays * plan.period),
        (graph.targets[relayed], last[graph.sources[relayed]], _lags(graph, plan.period)[relayed]),
        (time[nodes], last, np.isin(nodes, graph.sources[graph.must_relay])),
        (np.zeros_like(unfed), unfed, np.ones_like(unfed)),
        ([graph.end, 0], [0, graph.end], [-plan.times[-1], plan.times[-1]]),
    ]
    arcs = Differences(*map(np.concatenate, zip(*groups, strict=True)))
    costs = np.append(-np.bincount(time[nodes], minlength=count), np.ones_like(nodes))
    feasible = np.append(plan.times, plan.times[nodes] + plan.chains)
    if len(graph.thresholds) <= MAX_WHOLE:
        x, is_least = minimise(costs, arcs, feasible, rough)
    else:  # the second pass has its blocks across the seams of the first
        blocks = (np.append(np.arange(count), nodes) + rough * BLOCK // 2) // BLOCK
        x, is_least = improve(costs, arcs, feasible, blocks), False
    return replace(_timed(graph, plan.period, x[time], x[time]), is_rough=not is_least)
