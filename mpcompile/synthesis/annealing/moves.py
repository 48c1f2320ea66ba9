"""Replacing a gate by a random formula over its window, under Metropolis's rule (1953)."""

from math import exp
from random import random, seed

from mpcompile.synthesis.annealing.window import (
    OFF,
    ON,
    OUTSIDE,
    ROOM,
    WORDS,
    Window,
    add_signal,
    below,
    forget,
    open_window,
    row,
)
from mpcompile.synthesis.annealing.wiring import NONE, PROBE, Wiring, hold, move_readers, release

TRIES = 3
HUNCHES = 3  # gates made up at random, which a formula may use at their price
MAX_FACTORS = 20
WANTED = OFF + 1  # this row and the next: what is left of ON and OFF for the rest of a formula


def sweep(g: Wiring, w: Window, sweeps: int, hot: float, cold: float, stream: int) -> None:
    """Visit every gate `sweeps` times, while the temperature falls from `hot` to `cold`."""
    seed(stream)
    vacant = g.first_output - g.first_gate
    for output in range(g.first_output, len(g.literal) // 2):
        vacant -= hold(g, 2 * output)
    for turn in range(sweeps):
        odds = exp(-1 / (hot + (cold - hot) * turn / sweeps))
        for gate in range(g.first_gate, g.first_output):
            if g.first_reader[gate] != NONE:
                vacant -= _visit(g, w, gate, odds if vacant > ROOM else 0.0)


def _visit(g: Wiring, w: Window, gate: int, odds: float) -> int:
    """Return how many gates the circuit grew by."""
    size, growth = open_window(g, w, gate), 0
    for _ in range(below(HUNCHES + 1)):
        a, b = _near(g, w, gate), _near(g, w, gate)
        if a >> 1 != b >> 1:
            size = _add_gate(g, w, a, b, size)
    for _ in range(TRIES):
        root, end = _propose(g, w, gate, size)
        forget(w, size, end)
        if root != NONE:
            growth = _replace(g, gate, _literal(w, root), odds)
        if g.first_reader[gate] == NONE:
            break
    forget(w, 1, size)
    return growth


def _near(g: Wiring, w: Window, node: int) -> int:
    """Return a row, in either polarity, of a signal a few steps below `node`."""
    for _ in range(2 + below(2)):
        source = g.literal[2 * node + below(2)] >> 1
        if node >= g.first_gate and w.signal[source] != OUTSIDE:
            node = source
    return 2 * w.signal[node] + below(2)


def _propose(g: Wiring, w: Window, gate: int, size: int) -> tuple[int, int]:
    """Return the row of a signal, an AND of two, or such an AND under a third; and the new size."""
    flip = below(2)
    count = _factors(w, ON ^ flip, size)
    single = _single(w, OFF ^ flip, count)
    if single != NONE:
        return single ^ flip, size
    if not count:
        return NONE, size
    a, b = _pair(w, OFF ^ flip, count)
    own = row(w, g.literal[2 * gate]), row(w, g.literal[2 * gate + 1])
    if a != NONE and (a, b) != own and (b, a) != own:
        return 2 * size ^ flip, _add_gate(g, w, a, b, size)

    outer, turn = w.factors[below(count)], below(2)
    for k in range(WORDS):
        w.table[WANTED, k] = w.table[ON ^ flip, k]
        w.table[WANTED + 1, k] = w.table[OFF ^ flip, k] & w.table[outer, k]
    a, b = _pair(w, WANTED + 1 - turn, _factors(w, WANTED + turn, size))
    if a == NONE:
        return NONE, size
    end = _add_gate(g, w, a, b, size)
    return 2 * end ^ flip, _add_gate(g, w, outer, 2 * size ^ turn, end)


def _factors(w: Window, ones: int, size: int) -> int:
    """List, in random order, the rows that are 1 wherever `ones` is. Return how many."""
    count = 0
    for r in range(2 * size):
        w.factors[count] = r
        count += _never_all(w, ones, r ^ 1, r ^ 1) and r != 1
    for i in range(1, count):
        j = below(i + 1)
        w.factors[i], w.factors[j] = w.factors[j], w.factors[i]
    return count


def _single(w: Window, zeros: int, count: int) -> int:
    for i in range(count):
        if _never_all(w, zeros, w.factors[i], w.factors[i]):
            return w.factors[i]
    return NONE


def _pair(w: Window, zeros: int, count: int) -> tuple[int, int]:
    for i in range(1, min(count, MAX_FACTORS)):
        for j in range(i):
            if _never_all(w, zeros, w.factors[i], w.factors[j]):
                return w.factors[i], w.factors[j]
    return NONE, NONE


def _never_all(w: Window, a: int, b: int, c: int) -> bool:
    common = w.table[0, 0]
    for k in range(WORDS):
        common |= w.table[a, k] & w.table[b, k] & w.table[c, k]
    return not common


def _add_gate(g: Wiring, w: Window, a: int, b: int, size: int) -> int:
    """Make a dead node the AND of two rows, and the window's next signal."""
    node = g.first_gate + below(g.first_output - g.first_gate)
    while g.first_reader[node] != NONE or w.signal[node] != OUTSIDE:
        node = g.first_gate + below(g.first_output - g.first_gate)
    g.literal[2 * node], g.literal[2 * node + 1] = _literal(w, a), _literal(w, b)
    return add_signal(g, w, node, size)


def _literal(w: Window, r: int) -> int:
    return 2 * w.node[r >> 1] + (r & 1)


def _replace(g: Wiring, gate: int, literal: int, odds: float) -> int:
    """Let `literal` stand for `gate`, with a chance of `odds` for each gate more that it takes."""
    g.literal[PROBE] = literal
    growth = hold(g, PROBE) - release(g, 2 * gate) - release(g, 2 * gate + 1) - 1
    if growth <= 0 or random() < odds**growth:
        move_readers(g, gate, literal)
    else:
        hold(g, 2 * gate)
        hold(g, 2 * gate + 1)
        growth = 0
    release(g, PROBE)
    return growth
