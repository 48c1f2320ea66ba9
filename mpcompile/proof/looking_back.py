"""An alarm whose latches form no loop, as a circuit without latches over the inputs of the past.

Only the ticks that are really read are unrolled, so a delay costs the same however long it is.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Bits
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit

_MAX_COPIES = 8  # of each node, on average
_STARTED = 0  # as the node of a leaf: the run had begun that many ticks ago

Signal = tuple[int, int]  # a node, and how many ticks ago


class LookBack(NamedTuple):
    alarm: Circuit  # can sound just if the one with latches can
    leaves: list[Signal]  # what each of its inputs stands for

    def sequence(self, pattern: Bits, width: int) -> Bits:
        """Return the run that a pattern of `alarm` stands for."""
        bits = dict(zip(self.leaves, pattern.tolist(), strict=True))
        last = 0
        for ago in _starts(self.leaves):
            if not bits[_STARTED, ago]:
                break
            last = ago
        run = np.zeros((last + 1, width), np.uint8)
        for (node, ago), bit in bits.items():
            if node != _STARTED and ago <= last:
                run[last - ago, node - 1] = bit
        return run


def look_back(alarm: Circuit) -> LookBack | None:
    """Return None if there is a loop, or if too many ticks of the same gates are read."""
    builder, lines, gates = CircuitBuilder(), _delay_lines(alarm), alarm.gates.tolist()
    leaves: dict[Signal, int] = {}
    built: dict[Signal, int] = {}

    def leaf(signal: Signal) -> int:
        if signal not in leaves:
            leaves[signal] = builder.input(str(len(leaves)))
        return leaves[signal]

    root = int(alarm.output_literals[0])
    path, on_path = [(root >> 1, 0)], {root >> 1}
    while path:
        node, ago = path[-1]
        operands, delay = [], 0
        if node >= alarm.first_gate:
            operands = gates[node - alarm.first_gate]
        elif node in lines:
            source, delay, initial = lines[node]
            operands = [source]
        missing = [a >> 1 for a in operands if (a >> 1, ago + delay) not in built]
        if missing:
            if missing[0] in on_path or len(built) > _MAX_COPIES * alarm.node_count:
                return None
            path.append((missing[0], ago + delay))
            on_path.add(missing[0])
            continue
        values = [built[a >> 1, ago + delay] ^ a & 1 for a in operands]
        if delay:
            built[node, ago] = builder.ite(leaf((_STARTED, ago + delay)), values[0], initial)
        else:
            built[node, ago] = builder.and_(*values) if values else node and leaf((node, ago))
        on_path.remove(path.pop()[0])
    flat = builder.build({"alarm": built[root >> 1, 0] ^ root & 1})
    return LookBack(_started_in_order(flat, list(leaves)), list(leaves))


def _delay_lines(alarm: Circuit) -> dict[int, tuple[int, int, int]]:
    """Per latch: the literal that it is a late copy of, by how many ticks, and its value before."""
    latches = range(1 + len(alarm.inputs), alarm.first_gate)
    nexts, initials = alarm.latch_next.tolist(), alarm.latch_initial.astype(int).tolist()
    lines = {v: (a, 1, bit) for v, a, bit in zip(latches, nexts, initials, strict=True)}
    for _ in range(alarm.latch_count.bit_length()):  # each round at least doubles the reach
        for latch, (a, delay, initial) in lines.items():
            source, more, before = lines.get(a >> 1, (FALSE, 0, 0))
            if more and before ^ a & 1 == initial and delay + more <= alarm.latch_count:
                lines[latch] = source ^ a & 1, delay + more, initial
    return lines


def _started_in_order(flat: Circuit, leaves: list[Signal]) -> Circuit:
    """A run that had begun some ticks ago had also begun at every tick since."""
    builder = CircuitBuilder()
    literals = dict(zip(leaves, map(builder.input, flat.inputs), strict=True))
    starts = [(_STARTED, ago) for ago in _starts(leaves)]
    literals |= zip(starts, accumulate([literals[s] for s in starts], builder.and_), strict=True)
    table = builder.include(flat, list(literals.values()))
    return builder.build({"alarm": table[flat.output_literals[0]]})


def _starts(leaves: list[Signal]) -> list[int]:
    return sorted(ago for node, ago in leaves if node == _STARTED)
