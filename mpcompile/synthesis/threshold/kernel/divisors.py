"""The signals that a refitted neuron may read, and the price of each."""

from mpcompile.synthesis.threshold.kernel.state import HIDDEN, MAX_DIVISORS, UNSET, State
from mpcompile.synthesis.threshold.kernel.times import waiting
from mpcompile.synthesis.threshold.kernel.wiring import any_source, below, mortal


def gather(s: State, node: int, banned: int, also_banned: int, nearby: int) -> int:
    """List the neuron's sources, those of the banned ones, and signals nearby. Return the count.

    The count is 0 if the first two kinds are already too many.
    """
    g, fit = s.region, s.fit
    count = 1
    for source in g.source[node, : g.fanin[node]]:
        if source in (banned, also_banned):
            fit.chosen[source] = g.stamp
    for source in g.source[node, : g.fanin[node]]:
        if source in (banned, also_banned) or (s.rules.timed and g.time[source] >= g.time[node]):
            for deeper in g.source[source, : g.fanin[source]]:
                count = _offer(s, node, deeper, count)
        else:
            count = _offer(s, node, source, count)
    if count == MAX_DIVISORS:
        return 0
    limit = min(count + nearby, MAX_DIVISORS)
    core = count
    for _ in range(4 * (limit - count) if count > 1 else 0):
        near = fit.divisor[1 + below(g, (core if below(g, 10) < 7 else count) - 1)]
        if g.fanin[near] and below(g, 10) < 3:
            near = any_source(g, near)
        else:
            near = _kindred_reader(s, near)
        if near != UNSET and count < limit:
            count = _offer(s, node, near, count)
    fit.cost[0] = 1e-4
    for j in range(1, count):
        fit.cost[j] = _price(s, node, j) if nearby else 1 + j / 1e4
    g.work += 300 * count
    return count


def _offer(s: State, node: int, signal: int, count: int) -> int:
    g, fit, stamp = s.region, s.fit, s.region.stamp
    if stamp in (fit.chosen[signal], g.downstream[signal]) or count == MAX_DIVISORS:
        return count
    if g.role[signal] == HIDDEN or (s.rules.timed and g.time[signal] >= g.time[node]):
        return count
    fit.chosen[signal], fit.divisor[count] = stamp, signal
    return count + 1


def _kindred_reader(s: State, signal: int) -> int:
    """Of a few readers of `signal`, the new one that reads the fewest strangers."""
    g, stamp = s.region, s.region.stamp
    best, fewest = UNSET, 1e9
    for _ in range(min(3, g.fanout[signal])):
        reader = g.reader[signal, below(g, g.fanout[signal])]
        if stamp not in (s.fit.chosen[reader], g.downstream[reader]):
            strangers = 0
            for source in g.source[reader, : g.fanin[reader]]:
                strangers += s.fit.chosen[source] != stamp
            if strangers / g.fanin[reader] < fewest:
                best, fewest = reader, strangers / g.fanin[reader]
    return best


def _price(s: State, node: int, j: int) -> float:
    """Neurons with few readers are dear, so that they lose the rest. Noise varies the walk."""
    g, signal, price = s.region, s.fit.divisor[j], 1.0
    if mortal(g, signal):
        price += 6 / g.fanout[signal]
    if s.rules.relays:
        price += 2 * waiting(g, s.fit.divisor[j : j + 1], node, g.time[node])
    return price * (1 + below(g, 1000) / 150)
