"""A random walk among equivalent networks, on which neurons lose their readers and go."""

from mpcompile.synthesis.threshold.kernel.divisors import last_read
from mpcompile.synthesis.threshold.kernel.refit import refit
from mpcompile.synthesis.threshold.kernel.state import (
    FREE,
    MAX_WINDOW,
    UNSET,
    VACANT,
    Region,
    State,
)
from mpcompile.synthesis.threshold.kernel.wiring import (
    below,
    connect,
    disconnect,
    mark_downstream,
    mortal,
    rewire,
    simulate,
    sink_downstream,
    sweep,
)

COLLAPSE, HASTEN, LIGHTEN, WALK, ANNEAL = range(5)


def run(s: State, task: int, budget: int) -> None:
    g = s.region
    for node in g.order[g.inputs : g.nodes]:
        simulate(g, node)
    node = g.inputs
    while g.work < budget:
        g.work += 20
        if g.role[node] == FREE:
            if task >= WALK:
                _step(s, node, task == ANNEAL and 100 * g.work < s.tune[21] * budget)
            elif task == LIGHTEN:
                refit(s, node, UNSET, UNSET, 0, 1)
            elif task == HASTEN:
                _hasten(s, node)
            elif mortal(g, node) and g.fanout[node] <= s.tune[8]:
                _remove(s, node, s.tune[9], 1)
        node += 1
        if node == g.nodes:
            if task < WALK:
                break
            node = g.inputs


def _step(s: State, node: int, uphill: bool) -> None:
    g = s.region
    nearby = s.tune[10] + below(g, s.tune[11])
    window = MAX_WINDOW if below(g, 100) < s.tune[12] else s.tune[13]
    if s.rules.timed:
        _shift(s, node)
    if mortal(g, node) and below(g, g.fanout[node]) < s.tune[14]:
        _remove(s, node, nearby, window)
    if (
        mortal(g, node)
        and g.fanout[node] == 1
        and below(g, 100) < s.tune[15]
        and not s.rules.strict
    ):
        reader = g.reader[node, 0]
        other = g.source[reader, below(g, g.fanin[reader])]
        for _ in range(s.tune[16]):
            if other == node or not (mortal(g, other) and g.fanout[other] == 1):
                other = g.source[reader, below(g, g.fanin[reader])]
        if other != node and g.role[reader] == FREE:
            _merge(s, reader, node, other, nearby, window)
    if g.role[node] == FREE and g.fanin[node] and below(g, 100) < s.tune[17]:
        banned = g.source[node, below(g, g.fanin[node])] if below(g, 100) < s.tune[18] else UNSET
        refit(s, node, banned, banned, nearby, window)
    if uphill and g.role[node] == FREE and g.fanin[node] > 2 and below(g, 1000) < s.tune[19]:
        a, b = g.source[node, below(g, g.fanin[node])], g.source[node, below(g, g.fanin[node])]
        _merge(s, node, a, b, nearby, window)


def _remove(s: State, node: int, nearby: int, window: int) -> None:
    """Take readers off `node` until one cannot do without it. Those that are off stay off."""
    g = s.region
    while g.fanout[node]:
        reader = g.reader[node, below(g, g.fanout[node])]
        if g.role[reader] != FREE or not refit(s, reader, node, node, nearby, window):
            return


def _merge(s: State, node: int, first: int, second: int, nearby: int, window: int) -> None:
    """Let one new neuron do for `node` what two of its sources do.

    The new neuron starts as a copy of `node` with the weight of both, which changes nothing: it
    decides just where they did. It stays only if it can be refitted without them.
    """
    g, saved = s.region, s.fit.saved
    helper = g.inputs
    while helper < g.nodes and g.role[helper] != VACANT:
        helper += 1
    fanin, threshold = g.fanin[node], g.threshold[node]
    joint = lowest = 0
    for i in range(fanin):
        saved[0, i], saved[1, i] = g.source[node, i], g.weight[node, i]
        if saved[0, i] in (first, second):
            joint, lowest = joint + abs(saved[1, i]), lowest + min(saved[1, i], 0)
    if helper == g.nodes or joint > s.rules.max_weight:
        return
    rewire(g, helper, saved[0, :fanin], saved[1, :fanin], threshold)
    g.role[helper], g.time[helper] = FREE, g.time[node] - 1
    disconnect(g, node)
    connect(g, node, helper, joint)
    for i in range(fanin):
        if saved[0, i] not in (first, second):
            connect(g, node, saved[0, i], saved[1, i])
    g.threshold[node] = threshold - lowest
    mark_downstream(g, helper)
    _move_first(g, helper)
    sink_downstream(g)
    simulate(g, helper)
    if not refit(s, helper, first, second, nearby, window):
        rewire(g, node, saved[0, :fanin], saved[1, :fanin], threshold)
        sweep(g)


def _move_first(g: Region, node: int) -> None:
    """Put `node` before all other neurons in the order."""
    carried, i = node, g.inputs
    while True:
        carried, g.order[i] = g.order[i], carried
        i += 1
        if carried == node:
            return


def _earliest(g: Region, node: int) -> int:
    time = 0
    for source in g.source[node, : g.fanin[node]]:
        time = max(time, g.time[source])
    return time + 1


def _hasten(s: State, node: int) -> None:
    """Make `node` fire as early as it can, by refitting it without its latest sources."""
    g = s.region
    while _earliest(g, node) > 1:
        g.time[node] = _earliest(g, node) - 1
        if not refit(s, node, UNSET, UNSET, s.tune[10], 1):
            break
    g.time[node] = _earliest(g, node)


def _shift(s: State, node: int) -> None:
    """Move `node` a step earlier or later, if its neighbours allow and it costs no relay."""
    g = s.region
    step = 2 * below(g, 2) - 1
    time, extra = g.time[node] + step, -step
    if time < _earliest(g, node) or (g.pinned[node] and time >= g.deadline[node]):
        return
    for reader in g.reader[node, : g.fanout[node]]:
        if g.time[reader] <= time:
            return
    for source in g.source[node, : g.fanin[node]]:
        last = last_read(g, source, node)
        extra += max(time, last) - max(g.time[node], last)
    if extra <= 0 or not s.rules.relays:
        g.time[node] = time
