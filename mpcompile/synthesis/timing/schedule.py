"""Timing a graph: the least period, then the least latency, then the fewest relays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mpcompile.model.arrays import Ints
from mpcompile.model.network import BIAS, MAX_NEURONS
from mpcompile.synthesis.timing.bounds import bounds, precedence
from mpcompile.synthesis.timing.differences import Differences, minimise
from mpcompile.synthesis.timing.graph import Graph


@dataclass(frozen=True)
class Schedule:
    """Each node feeds one chain of relays, which its readers tap where they need."""

    graph: Graph
    period: int
    times: Ints  # per node: it holds its value for pattern k at step k*period + time
    taps: Ints  # per edge, the relays that it passes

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


def schedule(graph: Graph, timing: str, ceiling: int = MAX_NEURONS) -> Schedule:
    """A graph that is sure to need more than `ceiling` neurons keeps some needless relays."""
    period, earliest, latest = bounds(graph)
    sources, targets = graph.sources, graph.targets
    least_taps = graph.port_outputs.astype(np.int64)
    if timing == "hold" and not graph.has_memory:
        return Schedule(graph, int(earliest[-1]) - 1, earliest, least_taps)

    # An edge passes  time[target] - time[source] + lag  relays. An input lasts for a whole period.
    lags = graph.delays * period - 1 - (sources < graph.first_unit) * (period - 1)

    def timed(sent: Ints, read: Ints) -> Schedule:
        taps = (read[targets] - sent[sources] + lags) * (sources != BIAS)
        return Schedule(graph, period, read, np.maximum(taps, least_taps))

    plan = min(timed(earliest, earliest), timed(latest, latest), key=lambda p: p.neuron_count)
    if not timed(latest, earliest).neuron_count < min(plan.neuron_count, ceiling + 1):
        return plan
    times = _retime(plan, lags, earliest)
    return timed(times, times)


def _retime(plan: Schedule, lags: Ints, earliest: Ints) -> Ints:
    """Return the times with the fewest relays (Leiserson and Saxe, "Retiming synchronous circuitry").

    There are two unknowns a node: its time, and that of the last relay in its chain.
    """
    graph, count = plan.graph, plan.graph.end + 1
    order, relayed = precedence(graph), graph.sources != BIAS
    nodes = np.arange(graph.end)
    time = np.where(np.arange(count) < graph.first_unit, 0, np.arange(count))  # inputs are at 0
    last = count + nodes
    unfed = np.setdiff1d(nodes[graph.first_unit :], order.targets)
    groups = [
        (time[order.sources], order.targets, order.steps - order.delays * plan.period),
        (graph.targets[relayed], last[graph.sources[relayed]], lags[relayed]),
        (time[nodes], last, np.isin(nodes, graph.sources[graph.port_outputs])),
        (np.zeros_like(unfed), unfed, earliest[unfed]),
        ([graph.end, 0], [0, graph.end], [-plan.times[-1], plan.times[-1]]),
    ]
    arcs = Differences(*map(np.concatenate, zip(*groups, strict=True)))
    costs = np.append(-np.bincount(time[nodes], minlength=count), np.ones_like(nodes))
    feasible = np.append(plan.times, plan.times[nodes] + plan.chains)
    return minimise(costs, arcs, feasible)[time]
