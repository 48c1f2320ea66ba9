"""The signals near one gate that do not depend on it, as truth tables over a cut below it."""

from random import random
from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Ints, Words
from mpcompile.simulation.packing import exhaustive_words
from mpcompile.synthesis.annealing.wiring import NONE, Wiring

LEAVES = 8
WORDS = 2**LEAVES // 64
MAX_CONE, MAX_SIGNALS, MAX_READERS = 24, 48, 12
ROOM = 128  # signals, with those that a proposal adds
ON, OFF = 2 * ROOM, 2 * ROOM + 1  # the rows where the gate must be 1, and where 0
OUTSIDE, IN_CONE = -1, -2


class Window(NamedTuple):
    """Signal s has the rows 2s and, negated, 2s + 1. Signal 0 is the constant."""

    table: Words  # per row
    variables: Words
    node: Ints  # per signal
    signal: Ints  # per node
    cone: Ints
    factors: Ints


def blank_window(g: Wiring) -> Window:
    table = np.zeros((2 * ROOM + 4, WORDS), np.uint64)
    table[1] = ~table[0]
    signal = np.full(len(g.literal) // 2, OUTSIDE)
    signal[0] = 0
    node, cone, factors = np.zeros((3, 2 * ROOM), np.int64)
    return Window(table, exhaustive_words(LEAVES).copy(), node, signal, cone, factors)


def below(count: int) -> int:
    return int(random() * count)


def open_window(g: Wiring, w: Window, gate: int) -> int:
    """Fill `w`, and return how many signals it has."""
    size, inner = _cut(g, w, gate)
    for s in range(1, size):
        w.signal[w.node[s]] = s
        for k in range(WORDS):
            w.table[2 * s, k], w.table[2 * s + 1, k] = w.variables[s - 1, k], ~w.variables[s - 1, k]
    cone_size = size + inner
    while size < cone_size:
        for i in range(inner - 1, -1, -1):
            if w.signal[w.cone[i]] == IN_CONE and _is_fed(g, w, w.cone[i]):
                size = add_signal(g, w, w.cone[i], size)
    s = 1
    while s < size:
        edge, seen = g.first_reader[w.node[s]], 0
        while edge != NONE and seen < MAX_READERS and size < MAX_SIGNALS:
            reader = edge >> 1
            is_new = reader != gate and reader < g.first_output and w.signal[reader] == OUTSIDE
            if is_new and row(w, g.literal[edge ^ 1]) >= 0:
                size = add_signal(g, w, reader, size)
            edge, seen = g.next_reader[edge], seen + 1
        s += 1
    _set_goal(g, w, gate)
    return size


def forget(w: Window, kept: int, size: int) -> None:
    for s in range(kept, size):
        w.signal[w.node[s]] = OUTSIDE


def add_signal(g: Wiring, w: Window, node: int, size: int) -> int:
    a, b = row(w, g.literal[2 * node]), row(w, g.literal[2 * node + 1])
    w.node[size], w.signal[node] = node, size
    for k in range(WORDS):
        word = w.table[a, k] & w.table[b, k]
        w.table[2 * size, k], w.table[2 * size + 1, k] = word, ~word
    return size + 1


def row(w: Window, literal: int) -> int:
    """Negative for a literal that has no table."""
    return 2 * w.signal[literal >> 1] + (literal & 1)


def _is_fed(g: Wiring, w: Window, node: int) -> bool:
    return row(w, g.literal[2 * node]) >= 0 and row(w, g.literal[2 * node + 1]) >= 0


def _cut(g: Wiring, w: Window, gate: int) -> tuple[int, int]:
    """Grow a cone downwards. Return how many signals its leaves end at, and its inner gates."""
    size = _add_leaves(g, w, gate, 1)
    for inner in range(MAX_CONE):
        leaf, added = _cheapest_leaf(g, w, size)
        if not leaf or size - 2 + added > LEAVES:
            return size, inner
        w.cone[inner], w.node[leaf] = w.node[leaf], w.node[size - 1]
        size = _add_leaves(g, w, w.cone[inner], size - 1)
    return size, MAX_CONE


def _add_leaves(g: Wiring, w: Window, gate: int, size: int) -> int:
    for slot in range(2):
        source = g.literal[2 * gate + slot] >> 1
        if w.signal[source] == OUTSIDE:
            w.node[size], w.signal[source] = source, IN_CONE
            size += 1
    return size


def _cheapest_leaf(g: Wiring, w: Window, size: int) -> tuple[int, int]:
    """Return a leaf that is a gate with the fewest new sources, and how many; 0 for none."""
    best, least, s = 0, 3, below(size)
    for _ in range(size):
        s = s + 1 if s + 1 < size else 0
        if w.node[s] >= g.first_gate:
            a, b = g.literal[2 * w.node[s]] >> 1, g.literal[2 * w.node[s] + 1] >> 1
            added = (w.signal[a] == OUTSIDE) + (w.signal[b] == OUTSIDE)
            if added < least:
                best, least = s, added
    return best, least


def _set_goal(g: Wiring, w: Window, gate: int) -> None:
    """The gate's value matters only where the other operand of some reader is true."""
    a, b = row(w, g.literal[2 * gate]), row(w, g.literal[2 * gate + 1])
    for k in range(WORDS):
        w.table[OFF, k] = 0
    edge, other = g.first_reader[gate], 0
    while edge != NONE and other != 1:
        other = row(w, g.literal[edge ^ 1])
        if other < 0 or edge >> 1 >= g.first_output:
            other = 1
        for k in range(WORDS):
            w.table[OFF, k] |= w.table[other, k]
        edge = g.next_reader[edge]
    for k in range(WORDS):
        w.table[ON, k] = w.table[OFF, k] & w.table[a, k] & w.table[b, k]
        w.table[OFF, k] ^= w.table[ON, k]
