"""A SAT solver whose one kind of constraint is the neuron.

It works back from the assumptions, choosing sources until every assigned neuron's value follows
from its own, and learns a clause at each conflict (Marques-Silva and Sakallah, GRASP, 1999). A
clause is just another neuron, an OR that is held at 1.
"""

from mpcompile.synthesis.threshold.kernel.state import (
    MAX_CONFLICTS,
    MAX_DIVISORS,
    MITER_NODES,
    UNSET,
    Array,
    Prover,
    Region,
    State,
)
from mpcompile.synthesis.threshold.kernel.wiring import disconnect, rewire

IMPOSSIBLE, POSSIBLE, UNDECIDED = range(3)


def satisfy(s: State, high: int, low: int, also: int) -> int:
    """Can `high` and `also` fire while `low` does not?

    If so, `prover.value` is left with values that the unset inputs cannot spoil.
    """
    g, p = s.region, s.prover
    first = g.nodes + MITER_NODES
    for node in range(first):
        p.value[node], p.seen[node], p.activity[node] = UNSET, 0, 0
    size = _assign(p, 0, high, 1, 0, UNSET)
    size = _assign(p, size, low, 0, 0, UNSET)
    size = _assign(p, size, also, 1, 0, UNSET)
    level = head = cursor = learned = 0
    outcome = UNDECIDED
    while True:
        size, conflict = _propagate(s, head, size, level)
        head = size
        if conflict == UNSET:
            choice = UNSET
            while cursor < size:
                choice = _justify(g, p, p.trail[cursor])
                if choice != UNSET:
                    break
                cursor += 1
            if choice == UNSET:
                outcome = POSSIBLE
                break
            p.level_start[level], p.level_cursor[level] = size, cursor
            level += 1
            size = _assign(p, size, choice >> 1, choice & 1, level, UNSET)
            continue
        if level == 0:
            outcome = IMPOSSIBLE
            break
        length = _analyse(g, p, conflict, size, level, learned + 1)
        if learned == MAX_CONFLICTS or not 0 < length <= MAX_DIVISORS:
            break
        clause, learned = first + learned, learned + 1
        level, threshold = 0, 1
        for i in range(length):
            node = p.clause[i]
            p.signs[i] = 1 - 2 * p.value[node]
            threshold -= p.value[node]
            if i < length - 1:
                level = max(level, p.level[node])
        rewire(g, clause, p.clause[:length], p.signs[:length], threshold)
        p.value[clause], p.level[clause] = 1, 0
        asserted = p.clause[length - 1]
        value = 1 - p.value[asserted]
        head, cursor = p.level_start[level], p.level_cursor[level]
        for i in range(head, size):
            p.value[p.trail[i]] = UNSET
        size = _assign(p, head, asserted, value, level, clause)
    for i in range(learned):
        disconnect(g, first + learned - 1 - i)
    g.work += first
    return outcome


def _assign(p: Prover, size: int, node: int, value: int, level: int, reason: int) -> int:
    p.value[node], p.level[node], p.reason[node] = value, level, reason
    p.place[node], p.trail[size] = size, node
    return size + 1


def _bounds(g: Region, value: Array, node: int) -> tuple[int, int]:
    """The least and greatest that the sum less the threshold can still be."""
    least = most = -int(g.threshold[node])
    for i in range(g.fanin[node]):
        weight, known = g.weight[node, i], value[g.source[node, i]]
        least += min(weight, 0) if known < 0 else weight * known
        most += max(weight, 0) if known < 0 else weight * known
    return least, most


def _propagate(s: State, head: int, size: int, level: int) -> tuple[int, int]:
    """Return the trail's new size, and the neuron in conflict if there is one."""
    g, p = s.region, s.prover
    stamp, real, work, conflict = g.stamp, g.nodes, 0, UNSET
    while head < size and conflict == UNSET:
        changed = p.trail[head]
        head += 1
        for k in range(-1 if changed >= g.inputs else 0, g.fanout[changed]):
            node = changed if k < 0 else g.reader[changed, k]
            value = p.value[node]
            work += 1
            if value == UNSET and node < real and s.fit.chosen[node] != stamp:
                continue  # far from the refit, values are not pushed forward
            work += 2 + g.fanin[node]
            least, most = _bounds(g, p.value, node)
            if value == UNSET:
                if least >= 0 or most < 0:
                    size = _assign(p, size, node, int(least >= 0), level, node)
                continue
            slack = most if value else -1 - least
            if slack < 0:
                conflict = node
                break
            for i in range(g.fanin[node]):
                source, weight = g.source[node, i], g.weight[node, i]
                if abs(weight) <= slack:
                    break
                if p.value[source] == UNSET:
                    size = _assign(p, size, source, int((weight > 0) == value), level, node)
    g.work += 3 * work + 30
    return size, conflict


def _justify(g: Region, p: Prover, node: int) -> int:
    """Return 2*source + value for a choice that helps `node` to its value, if it needs one."""
    least, most = _bounds(g, p.value, node)
    choice, best = UNSET, -1
    if least < 0 <= most:
        for i in range(g.fanin[node]):
            source = g.source[node, i]
            if p.value[source] == UNSET and p.activity[source] > best:
                best = p.activity[source]
                choice = 2 * source + int((g.weight[node, i] > 0) == p.value[node])
    return choice


def _analyse(g: Region, p: Prover, conflict: int, size: int, level: int, stamp: int) -> int:
    """Put nodes whose values cannot all hold in `clause`, the one of this level last."""
    length = open_count = 0
    node, implied = conflict, UNSET
    while True:
        for i in range(_explain(g, p, node, implied, size, stamp)):
            cause = g.stack[i]
            if p.level[cause] > 0 and p.seen[cause] != stamp:
                p.seen[cause] = p.activity[cause] = stamp
                if p.level[cause] == level:
                    open_count += 1
                else:
                    p.clause[length] = cause
                    length += 1
        if open_count == 0:
            return 0
        size -= 1
        while p.seen[p.trail[size]] != stamp:
            size -= 1
        implied, open_count = p.trail[size], open_count - 1
        if open_count == 0:
            p.clause[length] = implied
            return length + 1
        node = p.reason[implied]


def _explain(g: Region, p: Prover, node: int, implied: int, before: int, stamp: int) -> int:
    """Stack enough earlier nodes to make `node` force `implied`, or fail; return how many."""
    count, fires = 0, p.value[node]
    if implied == node:
        fires = 1 - fires
    else:
        g.stack[0], count = node, 1
    sign = 1 if fires else -1
    slack = -g.threshold[node] if fires else g.threshold[node] - 1
    for i in range(g.fanin[node]):
        weight = sign * g.weight[node, i]
        slack += max(weight, 0) - (abs(weight) if g.source[node, i] == implied else 0)
    for turn in range(2):  # first the nodes that add nothing to the clause
        for i in range(g.fanin[node]):
            source, weight = g.source[node, i], sign * g.weight[node, i]
            against = p.value[source] == int(weight < 0) and p.place[source] < before
            free = p.level[source] == 0 or p.seen[source] == stamp
            if slack >= 0 and against and free == (turn == 0):
                g.stack[count] = source
                count, slack = count + 1, slack - abs(weight)
    g.work += 20 + 6 * g.fanin[node]
    return count
