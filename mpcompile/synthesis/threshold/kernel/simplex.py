"""The cheapest weights that fit the pool of patterns.

Minimise  sum(cost * |weight|)  so that each pattern's net input is at least 1/2 on its own side of
0. This is the simplex method on the dual: a row for each divisor, whose slack lies within its
cost, and a column for each pattern, brought in only once the weights get it wrong. Divisor 0 is
the bias. The answer is a guess in floating point, which the caller rounds and proves.
"""

from mpcompile.synthesis.threshold.kernel.state import UNSET, State
from mpcompile.synthesis.threshold.kernel.wiring import weigh

BLOCK = 256
EPSILON = 1e-7


def start(s: State, count: int) -> None:
    lp = s.simplex
    for j in range(count):
        for i in range(count):
            lp.inverse[j, i] = 0.0
        lp.inverse[j, j], lp.basic[j], lp.amount[j] = -1.0, j, 0.0
        lp.side[j], lp.dual[j] = 0, 0.0


def solve(s: State, count: int, ceiling: float) -> bool:
    """Go on from the present basis. False if there are no weights, or they pass `ceiling`."""
    lp, column = s.simplex, s.simplex.column[:count]
    for _ in range(8 * count):
        entering, wrong, spent = UNSET, EPSILON, 0.0
        for j in range(count):
            signed = lp.side[j] * lp.dual[j]
            spent += signed if j else 0.0
            if -signed > wrong:
                entering, wrong = j, -signed
        if spent > ceiling:
            return False
        if entering != UNSET:  # a weight has crossed zero, so its slack leaves its bound
            gain = lp.dual[entering]
            for i in range(count):
                column[i] = -lp.inverse[entering, i]
        else:
            pattern = _misfit(s, count)
            if pattern == UNSET:
                return True
            sign, gain = s.fit.wanted[pattern], 0.5
            for i in range(count):
                column[i] = 0.0
            for j in range(count):
                if j == 0 or s.region.values[s.fit.divisor[j], pattern]:
                    gain -= sign * lp.dual[j]
                    row = lp.inverse[j]
                    for i in range(count):
                        column[i] += sign * row[i]
        if not _pivot(s, count, entering, gain):
            return False
    return False


def _pivot(s: State, count: int, entering: int, gain: float) -> bool:
    lp, cost, column = s.simplex, s.fit.cost, s.simplex.column[:count]
    direction = 1.0 if gain > 0 else -1.0
    leaving, step = UNSET, 1e18 if entering == UNSET else 2 * cost[entering]
    for i in range(count):
        fall, room = direction * column[i], 1e30
        if lp.basic[i] != UNSET:
            room = cost[lp.basic[i]] + (lp.amount[i] if fall > 0 else -lp.amount[i])
        elif fall > 0:
            room = lp.amount[i]
        if abs(fall) > EPSILON and room < step * abs(fall):
            leaving, step = i, max(room, 0.0) / abs(fall)
    if leaving == UNSET and entering == UNSET:
        return False
    for i in range(count):
        lp.amount[i] -= step * direction * column[i]
    if leaving == UNSET:
        lp.side[entering] = -lp.side[entering]
        return True
    if lp.basic[leaving] != UNSET:
        lp.side[lp.basic[leaving]] = -1 if direction * column[leaving] > 0 else 1
    lp.basic[leaving], lp.amount[leaving] = entering, step * direction
    if entering != UNSET:
        lp.amount[leaving] += lp.side[entering] * cost[entering]
        lp.side[entering] = 0
    scale = 1 / column[leaving]
    for j in range(count):
        row = lp.inverse[j]
        if abs(row[leaving]) > 1e-12:
            factor = row[leaving] * scale
            for i in range(count):
                row[i] -= factor * column[i]
            row[leaving] = factor
            lp.dual[j] += gain * factor
    s.region.work += 100 + 20 * count + count * count // 4
    return True


def quantise(s: State, count: int, scale: float) -> int:
    """Make the candidate from the scaled and rounded weights, and return its fan-in."""
    fanin = 0
    for j in range(1, count):
        weight = round(scale * s.simplex.dual[j])
        if weight:
            s.fit.sources[fanin], s.fit.weights[fanin] = s.fit.divisor[j], weight
            fanin += 1
    return fanin


def _misfit(s: State, count: int) -> int:
    """Return the pattern that is furthest out in the first block that has any."""
    g, total = s.region, 1.0
    for j in range(count):
        total += abs(s.simplex.dual[j])
    scale = 2**29 / total
    fanin = quantise(s, count, scale)
    bias, margin = round(scale * s.simplex.dual[0]), int(scale * 0.49) - count
    blocks = (g.patterns + BLOCK - 1) // BLOCK
    for _ in range(blocks):
        first = g.block * BLOCK
        wanted, sums = s.fit.wanted[first:], g.sums[: min(BLOCK, g.patterns)]
        weigh(g, s.fit.sources[:fanin], s.fit.weights[:fanin], first, sums)
        for p in range(len(sums)):
            net = sums[p] + bias
            sums[p] = margin if wanted[p] == 0 else net if wanted[p] > 0 else -net
        worst = sums[0]
        for p in range(len(sums)):
            worst = min(worst, sums[p])
        if worst < margin:
            for p in range(len(sums)):
                if sums[p] == worst:
                    return first + p
        g.block = (g.block + 1) % blocks
    return UNSET
