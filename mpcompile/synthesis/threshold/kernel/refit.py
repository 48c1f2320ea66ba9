"""The one rewrite: give a neuron other sources and weights, proved to change no output."""

from mpcompile.synthesis.threshold.kernel.divisors import gather
from mpcompile.synthesis.threshold.kernel.miter import challenge, close_miter, open_miter
from mpcompile.synthesis.threshold.kernel.prover import IMPOSSIBLE, UNDECIDED
from mpcompile.synthesis.threshold.kernel.simplex import quantise, solve, start
from mpcompile.synthesis.threshold.kernel.state import UNSET, State
from mpcompile.synthesis.threshold.kernel.times import waiting
from mpcompile.synthesis.threshold.kernel.wiring import (
    below,
    disconnect,
    mark_downstream,
    obeys,
    rewire,
    simulate,
    sink_downstream,
    sweep,
    weigh,
)

MAX_COUNTEREXAMPLES = 60


def refit(s: State, node: int, banned: int, also_banned: int, nearby: int, window: int) -> bool:
    """Refit `node` without the banned sources, from up to `nearby` new ones. True if it changed.

    It may change its function wherever a `window` of that many neurons hides the change.
    """
    g, fit = s.region, s.fit
    mark_downstream(g, node)
    count = gather(s, node, banned, also_banned, nearby)
    if not count:
        return False
    size = open_miter(s, node, window)
    if banned == UNSET and size > 1 and below(g, 10) < 7:
        _demand_change(s, node)
    fanin, threshold = _search(s, node, count, _ceiling(s, node, banned, nearby))
    close_miter(s, size)
    if fanin == UNSET:
        return False
    rewire(g, node, fit.sources[:fanin], fit.weights[:fanin], threshold)
    sink_downstream(g)
    for i in range(size if size > 1 else 0):
        simulate(g, fit.window[i])
    sweep(g)
    return True


def _demand_change(s: State, node: int) -> None:
    """Ask for the opposite value on a pattern where it is hidden, so that the function drifts."""
    g = s.region
    for _ in range(20):
        pattern = below(g, g.patterns)
        if s.fit.wanted[pattern] == 0:
            s.fit.wanted[pattern] = -1 if g.values[node, pattern] else 1
            return


def _ceiling(s: State, node: int, banned: int, nearby: int) -> float:
    """Weights may soar to remove a neuron, grow to read new signals, and else must fall."""
    g, total = s.region, 0.0
    if banned != UNSET and g.fanout[banned] == 1 and not g.pinned[banned]:
        return 40.0 * s.rules.max_weight
    for weight in g.weight[node, : g.fanin[node]]:
        total += abs(weight)
    return 4 * total + 20 if nearby else total - 0.5


def _search(s: State, node: int, count: int, ceiling: float) -> tuple[int, int]:
    """Fit, prove, and fit again with the counterexample. Return a fan-in and a threshold."""
    g, fit = s.region, s.fit
    start(s, count)
    for _ in range(MAX_COUNTEREXAMPLES):
        if not solve(s, count, ceiling):
            break
        fanin, threshold = _round(s, count, ceiling)
        if fanin == UNSET or not _is_worth_proving(s, node, fanin, threshold):
            break
        if s.rules.exhaustive:
            return fanin, threshold
        rewire(g, g.nodes, fit.sources[:fanin], fit.weights[:fanin], threshold)
        outcome = challenge(s, node)
        disconnect(g, g.nodes)
        if outcome == IMPOSSIBLE:
            return fanin, threshold
        if outcome == UNDECIDED:
            break
    return UNSET, 0


def _round(s: State, count: int, ceiling: float) -> tuple[int, int]:
    """Scale the weights until their nearest integers fit the pool."""
    g, fit, rules = s.region, s.fit, s.rules
    for scale in (1.0, 2.0, 3.0, 4.0, 6.0, 10.0):
        fanin = quantise(s, count, scale)
        weights = fit.weights[:fanin]
        largest = total = 0
        for weight in weights:
            largest, total = max(largest, abs(weight)), total + abs(weight)
        if fanin > rules.max_fanin or largest > rules.max_weight or total > ceiling:
            break
        sums, wanted = g.sums[: g.patterns], fit.wanted
        weigh(g, fit.sources[:fanin], weights, 0, sums)
        lowest_on, highest_off = 2**30, -(2**30)
        for p in range(len(sums)):
            lowest_on = min(lowest_on, sums[p] if wanted[p] > 0 else 2**30)
            highest_off = max(highest_off, sums[p] if wanted[p] < 0 else -(2**30))
        if highest_off < lowest_on:
            threshold = round(0.5 - scale * s.simplex.dual[0])
            return fanin, min(max(threshold, highest_off + 1), lowest_on)
    return UNSET, 0


def _is_worth_proving(s: State, node: int, fanin: int, threshold: int) -> bool:
    """Whether the candidate is new, keeps to the target's rules, and needs no more relays."""
    g, sources, weights = s.region, s.fit.sources[:fanin], s.fit.weights[:fanin]
    present, time = g.source[node, : g.fanin[node]], g.time[node]
    if s.rules.strict and not obeys(weights, threshold):
        return False
    if s.rules.relays and waiting(g, sources, node, time) > waiting(g, present, node, time):
        return False
    if fanin != len(present) or threshold != g.threshold[node]:
        return True
    same = 0
    for i in range(fanin):
        for k in range(fanin):
            same += sources[i] == present[k] and weights[i] == g.weight[node, k]
    return same < fanin
