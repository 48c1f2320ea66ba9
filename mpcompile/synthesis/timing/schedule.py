"""Timing a graph: the least period, then the least latency, then the fewest relays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mpcompile.model.arrays import Ints
from mpcompile.model.network import BIAS
from mpcompile.synthesis.timing.bounds import Bounds, bounds
from mpcompile.synthesis.timing.graph import Graph
from mpcompile.synthesis.timing.retiming import retime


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


def schedule(graph: Graph, timing: str) -> Schedule:
    limits = bounds(graph)
    if timing == "hold" and not graph.has_memory:
        return Schedule(graph, int(limits.earliest[-1]) - 1, limits.earliest, _least_taps(graph))
    return _stream(graph, limits)


def _stream(graph: Graph, limits: Bounds) -> Schedule:
    period, earliest, latest = limits
    # An edge needs  time[target] - time[source] + lag  relays. An input lasts for a whole period.
    lags = graph.delays * period - 1 - (graph.sources < graph.first_unit) * (period - 1)

    def at(times: Ints) -> Schedule:
        taps = (times[graph.targets] - times[graph.sources] + lags) * (graph.sources != BIAS)
        return Schedule(graph, period, times, np.maximum(taps, _least_taps(graph)))

    best = min(at(earliest), at(latest), key=lambda plan: plan.neuron_count)
    if not best.chains.any() or (earliest == latest).all():
        return best
    return at(retime(graph, limits, lags, _least_taps(graph), best.times))


def _least_taps(graph: Graph) -> Ints:
    """An output must be a neuron, so one that is an input passes a relay."""
    return ((graph.sources < graph.first_unit) & (graph.targets == graph.end)).astype(np.int64)
