"""The signals that a refitted neuron may read, and the price of each."""

from mpcompile.synthesis.threshold.kernel.state import HIDDEN, MAX_DIVISORS, UNSET, Region, State
from mpcompile.synthesis.threshold.kernel.wiring import below, mortal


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
        near = fit.divisor[1 + below(g, (core if below(g, 100) < s.tune[0] else count) - 1)]
        if g.fanin[near] and below(g, 100) < s.tune[1]:
            near = g.source[near, below(g, g.fanin[near])]
        else:
            near = _kindred_reader(s, near)
        if near != UNSET and count < limit:
            count = _offer(s, node, near, count)
    fit.cost[0] = 1e-4
    for j in range(1, count):
        fit.cost[j] = _price(s, node, fit.divisor[j]) if nearby else 1 + j / 1e4
    g.work += 300 * count
    return count


def last_read(g: Region, node: int, ignored: int) -> int:
    """The latest time of any reader but `ignored`: relays must carry `node` until then."""
    last = max(g.time[node], g.due[node])
    for reader in g.reader[node, : g.fanout[node]]:
        if reader != ignored and reader < g.nodes:
            last = max(last, g.time[reader])
    return last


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
    for _ in range(min(s.tune[2], g.fanout[signal])):
        reader = g.reader[signal, below(g, g.fanout[signal])]
        if stamp not in (s.fit.chosen[reader], g.downstream[reader]):
            strangers = 0
            for source in g.source[reader, : g.fanin[reader]]:
                strangers += s.fit.chosen[source] != stamp
            if strangers / g.fanin[reader] < fewest:
                best, fewest = reader, strangers / g.fanin[reader]
    return best


def _price(s: State, node: int, signal: int) -> float:
    """Neurons with few readers are dear, so that they lose the rest. Noise varies the walk."""
    g, price = s.region, 1.0
    if mortal(g, signal):
        price += s.tune[3] / 10 / g.fanout[signal]
    if s.rules.relays:
        price += 2 * max(0, g.time[node] - last_read(g, signal, node))
    return price * (1 + s.tune[4] * below(g, 1000) / 10000)
