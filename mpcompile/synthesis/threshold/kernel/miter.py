"""Where a neuron's value matters: a copy of its nearest readers, fed with its opposite.

The miter's nodes follow the real ones: the candidate, a neuron that fires when the flip shows
outside the window, the window's twins, and two comparisons for each twin that is read outside.
"""

from mpcompile.synthesis.threshold.kernel.prover import IMPOSSIBLE, POSSIBLE, satisfy
from mpcompile.synthesis.threshold.kernel.simplex import BLOCK
from mpcompile.synthesis.threshold.kernel.state import (
    MITER_NODES,
    UNSET,
    State,
)
from mpcompile.synthesis.threshold.kernel.wiring import below, connect, disconnect, simulate


def open_miter(s: State, node: int, limit: int) -> int:
    """Build the miter, fill `wanted`, and return the window's size."""
    g, fit = s.region, s.fit
    size = _grow_window(s, node, limit)
    shows, spare = g.nodes + 1, g.nodes + 2 + size
    wanted = fit.wanted[: g.patterns]
    for p in range(len(wanted)):
        wanted[p] = 0
    for i in range(size):
        member = fit.window[i]
        twin = fit.twin[member] = shows + 1 + i
        fit.chosen[member] = g.stamp
        if i == 0:
            connect(g, twin, node, -1)
            g.threshold[twin] = 0
        else:
            for k in range(g.fanin[member]):
                source = g.source[member, k]
                source = source if fit.twin[source] == UNSET else fit.twin[source]
                connect(g, twin, source, g.weight[member, k])
            g.threshold[twin] = g.threshold[member]
        simulate(g, twin)
        if g.pinned[member] or _readers_outside(s, member):
            ours, theirs = g.values[member], g.values[twin]
            for p in range(len(wanted)):
                wanted[p] |= ours[p] != theirs[p]
            for sign in (1, -1):
                connect(g, spare, member, sign)
                connect(g, spare, twin, -sign)
                connect(g, shows, spare, 1)
                g.threshold[spare] = 1
                spare += 1
    g.threshold[shows] = 1
    fires = g.values[node]
    for p in range(len(wanted)):
        wanted[p] = wanted[p] if fires[p] else -wanted[p]
    return size


def close_miter(s: State, size: int) -> None:
    for i in range(MITER_NODES):
        disconnect(s.region, s.region.nodes + i)
    for i in range(size):
        s.fit.twin[s.fit.window[i]] = UNSET


def challenge(s: State, node: int) -> int:
    """Look for a pattern where the candidate differs from `node` and it matters; pool it."""
    g = s.region
    candidate, shows = g.nodes, g.nodes + 1
    high, low = (node, candidate) if below(g, 2) else (candidate, node)
    outcome = satisfy(s, high, low, shows)
    if outcome == IMPOSSIBLE:
        outcome = satisfy(s, low, high, shows)
    if outcome == POSSIBLE:
        _pool(s, node)
    return outcome


def _pool(s: State, node: int) -> None:
    """Complete the prover's values, and put them in place of the oldest counterexample."""
    g, value = s.region, s.prover.value
    slot = g.slot
    g.slot = slot + 1 if slot + 1 < g.patterns else BLOCK
    g.block = slot // BLOCK
    work, like = 0, (slot - 1) if below(g, 2) else below(g, g.patterns)
    for member in g.order[: g.nodes]:
        if member < g.inputs:
            if value[member] == UNSET:
                value[member] = g.values[member, like]
        else:
            total = 0
            for i in range(g.fanin[member]):
                total += g.weight[member, i] * value[g.source[member, i]]
            value[member] = total >= g.threshold[member]
            work += g.fanin[member]
        g.values[member, slot] = value[member]
    s.fit.wanted[slot] = 2 * value[node] - 1
    g.work += 2 * work + 12 * g.nodes


def _readers_outside(s: State, node: int) -> int:
    g, count = s.region, 0
    for reader in g.reader[node, : g.fanout[node]]:
        count += reader < g.nodes and s.fit.twin[reader] == UNSET
    return count


def _grow_window(s: State, node: int, limit: int) -> int:
    """Take in all of a member's readers or none, nearest first; then sort the members."""
    g, window, twin = s.region, s.fit.window, s.fit.twin
    window[0], twin[node] = node, 0
    size, i = 1, 0
    while i < size:
        member = window[i]
        i += 1
        if not g.pinned[member] and size + _readers_outside(s, member) <= limit:
            for reader in g.reader[member, : g.fanout[member]]:
                if twin[reader] == UNSET:
                    window[size], twin[reader] = reader, 0
                    size += 1
    for i in range(1, size):
        while g.position[window[i - 1]] > g.position[window[i]]:
            window[i - 1], window[i] = window[i], window[i - 1]
            i -= 1
    return size
