"""A random walk among equivalent networks, on which neurons lose their readers and go."""

from mpcompile.synthesis.threshold.kernel.refit import refit
from mpcompile.synthesis.threshold.kernel.state import FREE, MAX_WINDOW, UNSET, VACANT, State
from mpcompile.synthesis.threshold.kernel.times import earliest, shift
from mpcompile.synthesis.threshold.kernel.wiring import (
    any_source,
    below,
    connect,
    disconnect,
    mortal,
    place_before_readers,
    rewire,
    simulate,
    sweep,
)

# The first three tasks visit each neuron once, and the others go round until the budget is spent.
COLLAPSE, HASTEN, LIGHTEN, WALK, ANNEAL = range(5)
NEARBY = 8  # how many new signals a refit is offered, on average


def run(s: State, task: int, budget: int) -> None:
    """Link up the rows that have been loaded, and do `task`."""
    g = s.region
    for node in range(g.inputs, g.nodes):
        fanin = _save(s, node)
        g.fanin[node] = 0
        rewire(g, node, s.fit.saved[0, :fanin], s.fit.saved[1, :fanin], g.threshold[node])
        simulate(g, node)
    node = g.inputs
    while node < g.nodes and g.work < budget:
        g.work += 20
        if g.role[node] == FREE:
            if task >= WALK:
                _step(s, node, task == ANNEAL and 2 * g.work < budget)
            elif task == LIGHTEN:
                refit(s, node, UNSET, UNSET, 0, 1)
            elif task == HASTEN:
                _hasten(s, node)
            elif mortal(g, node) and g.fanout[node] <= 4:
                _remove(s, node, NEARBY, 1)
        node = g.inputs if task >= WALK and node + 1 == g.nodes else node + 1


def _step(s: State, node: int, uphill: bool) -> None:
    g = s.region
    nearby = NEARBY // 2 + below(g, 2 * NEARBY)
    window = MAX_WINDOW if below(g, 5) == 0 else MAX_WINDOW // 4
    if s.rules.timed:
        shift(s, node)
    if mortal(g, node) and below(g, g.fanout[node]) < 3:
        _remove(s, node, nearby, window)
    if mortal(g, node) and g.fanout[node] == 1:
        reader, other = g.reader[node, 0], node
        for _ in range(3):  # best is a partner that would go too
            if other == node or not (mortal(g, other) and g.fanout[other] == 1):
                other = any_source(g, reader)
        if other != node:
            _merge(s, reader, node, other, nearby, window)
    if g.role[node] == FREE and g.fanin[node] and below(g, 5):
        banned = any_source(g, node) if below(g, 3) == 0 else UNSET
        refit(s, node, banned, banned, nearby, window)
    if uphill and g.fanin[node] > 2 and below(g, 8) == 0:
        _merge(s, node, any_source(g, node), any_source(g, node), nearby, window)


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
    fanin, threshold = _save(s, node), g.threshold[node]
    joint = lowest = 0
    for i in range(fanin):
        if saved[0, i] in (first, second):
            joint, lowest = joint + abs(saved[1, i]), lowest + min(saved[1, i], 0)
    if helper == g.nodes or g.role[node] != FREE or s.rules.strict or joint > s.rules.max_weight:
        return
    rewire(g, helper, saved[0, :fanin], saved[1, :fanin], threshold)
    g.role[helper], g.time[helper] = FREE, g.time[node] - 1
    disconnect(g, node)
    connect(g, node, helper, joint)
    for i in range(fanin):
        if saved[0, i] not in (first, second):
            connect(g, node, saved[0, i], saved[1, i])
    g.threshold[node] = threshold - lowest
    place_before_readers(g, helper)
    simulate(g, helper)
    if not refit(s, helper, first, second, nearby, window):
        rewire(g, node, saved[0, :fanin], saved[1, :fanin], threshold)
        sweep(g)


def _hasten(s: State, node: int) -> None:
    """Make `node` fire as early as it can, by refitting it without its latest sources."""
    g = s.region
    while earliest(g, node) > 1:
        g.time[node] = earliest(g, node) - 1
        if not refit(s, node, UNSET, UNSET, NEARBY, 1):
            break
    g.time[node] = earliest(g, node)


def _save(s: State, node: int) -> int:
    g = s.region
    for i in range(g.fanin[node]):
        s.fit.saved[0, i], s.fit.saved[1, i] = g.source[node, i], g.weight[node, i]
    return g.fanin[node]
