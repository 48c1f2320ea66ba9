"""Running a circuit gate by gate, which needs no compiling.

One loop serves two kinds of value: Python's integers when each holds few bits, else NumPy bytes.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mpcompile.model.arrays import Bits, Ints
from mpcompile.model.circuit import Circuit
from mpcompile.model.paths import topological_order
from mpcompile.simulation.ordering import tight_order

BLOCK_BYTES = 2**15  # per signal: enough to hide NumPy's overhead, and little enough for the cache
LIVE_BYTES = 2**27  # for all the signals that are needed at once
NO_OPERAND = -1


class Schedule:
    """The nodes to compute, in order, and when each value may be forgotten."""

    def __init__(self, circuit: Circuit, order: Ints, roots: Ints) -> None:
        first_latch = 1 + len(circuit.inputs)
        delays = np.stack([circuit.latch_next, np.full(circuit.latch_count, NO_OPERAND)], axis=1)
        operands = np.concatenate([delays, circuit.gates])[order - first_latch]
        reads = np.arange(operands.size).reshape(-1, 2)
        last = np.zeros(circuit.node_count + 1, np.int64)
        np.maximum.at(last, operands >> 1, reads)
        last[roots >> 1] = last[NO_OPERAND] = -1
        dying = last[operands >> 1] == reads
        self.steps = [(2 * order).tolist(), *operands.T.tolist(), *dying.T.tolist()]
        self.roots: list[int] = roots.tolist()
        self.size = 2 * circuit.node_count
        live = 2 * int(np.cumsum(1 - dying.sum(axis=1)).max(initial=1))
        self.block = max(64, min(BLOCK_BYTES, LIVE_BYTES // live))

    def run(
        self, leaves: Sequence[Any], ones: Any, delay: Callable[[int, Any], Any] | None = None
    ) -> list[Any]:
        """Return the roots, given the first nodes. Negations are made only when needed."""
        values: list[Any] = [None] * self.size
        values[: 2 * len(leaves) : 2] = leaves
        for literal, a, b, a_dies, b_dies in zip(*self.steps, strict=True):
            x, y = values[a], values[b]
            if delay and b == NO_OPERAND:
                values[literal] = delay(literal >> 1, values[a ^ 1] ^ ones if x is None else x)
            elif x is None and y is None:
                values[literal + 1] = values[a ^ 1] | values[b ^ 1]
            else:
                if x is None:
                    x = values[a] = values[a ^ 1] ^ ones
                elif y is None:
                    y = values[b] = values[b ^ 1] ^ ones
                values[literal] = x & y
            if a_dies:
                values[a] = values[a ^ 1] = None
            if b_dies:
                values[b] = values[b ^ 1] = None
        return [values[r ^ 1] ^ ones if values[r] is None else values[r] for r in self.roots]


def by_ticks(circuit: Circuit) -> Schedule:
    """Return the schedule of one tick: from inputs and latches to outputs and next values."""
    gates = np.arange(circuit.first_gate, circuit.node_count)
    return Schedule(circuit, gates, np.concatenate([circuit.output_literals, circuit.latch_next]))


def by_blocks(circuit: Circuit) -> Schedule:
    """Return a schedule for large values, without latches, that keeps few of them alive."""
    operands = dict(enumerate((circuit.gates >> 1).tolist(), circuit.first_gate))
    order = tight_order(operands, [*(circuit.output_literals >> 1).tolist(), *operands])
    return Schedule(circuit, np.array(order, np.int64), circuit.output_literals)


def by_signals(circuit: Circuit) -> Schedule | None:
    """Return a schedule that takes each signal through all time; None if there is feedback."""
    counts = 1 + len(circuit.inputs), circuit.latch_count, len(circuit.gates)
    starts = np.pad(np.repeat([0, 1, 2], counts).cumsum(), (1, 0))
    order = topological_order(starts, np.append(circuit.latch_next, circuit.gates) >> 1)
    if order is None:
        return None
    return Schedule(circuit, order[order >= counts[0]], circuit.output_literals)


def run_blocks(schedule: Schedule, octets: Bits) -> Bits:
    """Turn (inputs, n) bytes into (outputs, n), without latches."""
    result = np.empty((len(schedule.roots), octets.shape[1]), np.uint8)
    for start in range(0, octets.shape[1], schedule.block):
        block = np.s_[:, start : start + schedule.block]
        np.stack(_run_arrays(schedule, octets[block]), out=result[block])
    return result


def run_stretch(schedule: Schedule, octets: Bits, latches: dict[int, int]) -> Bits:
    """Run `by_signals` on a stretch of time, folded; `latches` is left as at its end."""

    def delay(latch: int, value: Bits) -> Bits:
        later, last = np.empty_like(value), int(value[-1])
        later[1:] = value[:-1]
        later[0], latches[latch] = last << 1 & 0xFF | latches[latch], last >> 7
        return later

    return np.stack(_run_arrays(schedule, octets, delay))


def _run_arrays(
    schedule: Schedule, octets: Bits, delay: Callable[[int, Bits], Bits] | None = None
) -> list[Bits]:
    false = np.zeros(octets.shape[1], np.uint8)
    return schedule.run([false, *octets], ~false, delay)


def run_ticks(schedule: Schedule, initial: list[bool], octets: Bits) -> Bits:
    """Turn (ticks, inputs, n) bytes into (ticks, outputs, n)."""
    width, outputs = octets.shape[2], len(schedule.roots) - len(initial)
    ones = (1 << 8 * width) - 1
    state, result = [ones * bit for bit in initial], bytearray()
    for rows in octets:
        data = rows.tobytes()
        inputs = [int.from_bytes(data[i : i + width]) for i in range(0, len(data), width)]
        roots = schedule.run([0, *inputs, *state], ones)
        result += b"".join([value.to_bytes(width) for value in roots[:outputs]])
        state = roots[outputs:]
    return np.frombuffer(result, np.uint8).reshape(len(octets), outputs, width)
