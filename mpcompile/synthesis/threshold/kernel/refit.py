"""The one rewrite: give a neuron other sources and weights, proved to change no output."""

from mpcompile.synthesis.threshold.kernel.divisors import gather, last_read
from mpcompile.synthesis.threshold.kernel.miter import challenge, close_miter, open_miter
from mpcompile.synthesis.threshold.kernel.prover import IMPOSSIBLE, UNDECIDED
from mpcompile.synthesis.threshold.kernel.simplex import quantise, solve, start
from mpcompile.synthesis.threshold.kernel.state import (
    UNSET,
    State,
)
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

MAX_ROUNDS = 60


def refit(s: State, node: int, banned: int, also_banned: int, nearby: int, window: int) -> bool:
    """Refit `node` without the banned sources, from up to `nearby` new ones.

    It may change its function wherever a `window` of that many neurons hides the change.
    """
    g, fit = s.region, s.fit
    mark_downstream(g, node)
    count = gather(s, node, banned, also_banned, nearby)
    if not count:
        return False
    size = open_miter(s, node, window)
    if banned == UNSET and size > 1 and below(g, 100) < s.tune[20]:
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
    """Ask for the opposite value on a pattern where it does not matter, so that the neuron drifts."""
    g = s.region
    for _ in range(20):
        pattern = below(g, g.patterns)
        if s.fit.wanted[pattern] == 0:
            s.fit.wanted[pattern] = -1 if g.values[node, pattern] else 1
            return


def _ceiling(s: State, node: int, banned: int, nearby: int) -> float:
    """Weights may soar to remove a neuron, but only creep up for a move that removes none."""
    g = s.region
    if banned != UNSET and g.fanout[banned] <= s.tune[5] and not g.pinned[banned]:
        return 40.0 * s.rules.max_weight
    total = 0
    for weight in g.weight[node, : g.fanin[node]]:
        total += abs(weight)
    return s.tune[6] * 1.0 * total + s.tune[7] if nearby else total - 0.5


def _search(s: State, node: int, count: int, ceiling: float) -> tuple[int, int]:
    """Fit, prove, and fit again with the counterexample. Return a fan-in and a threshold."""
    g, fit = s.region, s.fit
    start(s, count)
    for _ in range(MAX_ROUNDS):
        s.stats[5] += 1
        if not solve(s, count, ceiling):
            break
        fanin, threshold = _round(s, count, ceiling)
        if fanin == UNSET or (s.rules.relays and _extra_relays(s, node, fanin) > 0):
            break
        if s.rules.exhaustive or _unchanged(s, node, fanin, threshold):
            return fanin, threshold
        rewire(g, g.nodes, fit.sources[:fanin], fit.weights[:fanin], threshold)
        before = g.work
        outcome = challenge(s, node)
        s.stats[6 + outcome] += 1
        s.stats[9 + outcome] += g.work - before
        disconnect(g, g.nodes)
        if outcome == IMPOSSIBLE:
            return fanin, threshold
        if outcome == UNDECIDED:
            break
    return UNSET, 0


def _unchanged(s: State, node: int, fanin: int, threshold: int) -> bool:
    g, same = s.region, 0
    if fanin != g.fanin[node] or threshold != g.threshold[node]:
        return False
    for i in range(fanin):
        for k in range(fanin):
            same += s.fit.sources[i] == g.source[node, k] and s.fit.weights[i] == g.weight[node, k]
    return same == fanin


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
            threshold = min(max(threshold, highest_off + 1), lowest_on)
            if rules.strict and not obeys(weights, threshold):
                break
            return fanin, threshold
    return UNSET, 0


def _extra_relays(s: State, node: int, fanin: int) -> int:
    """How many more neurons and relays the candidate needs than `node` does."""
    g, extra = s.region, 0
    for source in s.fit.sources[:fanin]:
        extra += max(0, g.time[node] - last_read(g, source, node))
    for source in g.source[node, : g.fanin[node]]:
        extra -= max(0, g.time[node] - last_read(g, source, node))
    return extra
