"""The schedule of a timed search, and what it costs in relays."""

from mpcompile.synthesis.threshold.kernel.state import Array, Region, State
from mpcompile.synthesis.threshold.kernel.wiring import below


def earliest(g: Region, node: int) -> int:
    time = 0
    for source in g.source[node, : g.fanin[node]]:
        time = max(time, g.time[source])
    return time + 1


def waiting(g: Region, sources: Array, node: int, time: int) -> int:
    """For how many more steps must `sources` be kept, if `node` reads them to fire at `time`?"""
    steps = 0
    for source in sources:
        last = max(g.time[source], g.due[source])
        for reader in g.reader[source, : g.fanout[source]]:
            if reader != node and reader < g.nodes:
                last = max(last, g.time[reader])
        steps += max(0, time - last)
    return steps


def shift(s: State, node: int) -> None:
    """Move `node` a step earlier or later, if its neighbours allow and it costs no relay."""
    g = s.region
    step = 2 * below(g, 2) - 1
    time, sources = g.time[node] + step, g.source[node, : g.fanin[node]]
    if time < earliest(g, node) or (g.pinned[node] and time >= g.deadline[node]):
        return
    for reader in g.reader[node, : g.fanout[node]]:
        if g.time[reader] <= time:
            return
    extra = waiting(g, sources, node, time) - waiting(g, sources, node, g.time[node]) - step
    if extra <= 0 or not s.rules.relays:
        g.time[node] = time
