"""Choosing how to run a circuit: interpret it until that has cost as much as compiling would.

Costs are estimates in microseconds. They decide only the speed, never a result.
"""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mpcompile.model.arrays import Bits, Words
from mpcompile.model.circuit import Circuit
from mpcompile.simulation import interpreter
from mpcompile.simulation.folding import fold, unfold

if TYPE_CHECKING:
    from mpcompile.simulation.native.kernel import Kernel

LOAD_LLVM, COMPILE_GATE, COMPILE_LATCH = 100_000, 70, 5
INTEGER_GATE, INTEGER_BYTE = 0.25, 4e-4
ARRAY_GATE, ARRAY_BYTE = 1.0, 1.7e-4
TICK_GATES = 20  # the fixed cost of an interpreted tick
VECTOR_BYTES = 64
FEW_BYTES = 1024  # up to here, integers are quicker than arrays
LONG_STREAM = 32  # with this many ticks for each stream, packing time beats packing streams


class Runner:
    """One circuit, with the schedules and machine code that have been made for it so far."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self._kernels: dict[int, Kernel] = {}
        self._spent: dict[int, float] = {}

    @cached_property
    def by_ticks(self) -> interpreter.Schedule:
        return interpreter.by_ticks(self.circuit)

    @cached_property
    def by_blocks(self) -> interpreter.Schedule:
        return interpreter.by_blocks(self.circuit)

    @cached_property
    def by_signals(self) -> interpreter.Schedule | None:
        return interpreter.by_signals(self.circuit)

    def kernel(self, lane: int, saving: float) -> "Kernel | None":
        """Return machine code if it would have paid by now, counting `saving` on this job."""
        self._spent[lane] = self._spent.get(lane, 0) + saving
        gates, latches = len(self.circuit.gates), self.circuit.latch_count
        price = LOAD_LLVM + COMPILE_GATE * gates + COMPILE_LATCH * latches
        if lane not in self._kernels and self._spent[lane] >= price:
            from mpcompile.simulation.native.kernel import Kernel

            self._kernels[lane] = Kernel(self.circuit, lane)
        return self._kernels.get(lane)

    def run_packed(self, words: Words) -> Words:
        """Turn (inputs, n) words into (outputs, n), without latches."""
        width = words.shape[1] * words.itemsize
        cost = self.circuit.node_count * (ARRAY_GATE + ARRAY_BYTE * width)
        if width > FEW_BYTES and (kernel := self.kernel(VECTOR_BYTES, cost)):
            return kernel.run_packed(words)
        octets = np.ascontiguousarray(words).view(np.uint8)
        if width <= FEW_BYTES:
            return self.run_ticks(octets[None])[0].view(np.uint64)
        schedule = self.by_blocks if width > interpreter.BLOCK_BYTES else self.by_ticks
        return interpreter.run_blocks(schedule, octets).view(np.uint64)

    def run_ticks(self, octets: Bits) -> Bits:
        """Turn (ticks, inputs, n) bytes into (ticks, outputs, n); each bit is a sequence."""
        circuit, (ticks, _, width) = self.circuit, octets.shape
        if not ticks * width:
            return np.empty((ticks, len(circuit.outputs), width), np.uint8)
        lane = 1 if width == 1 else 8 if width <= 8 else VECTOR_BYTES
        cost = ticks * (circuit.node_count + TICK_GATES) * (INTEGER_GATE + INTEGER_BYTE * width)
        if kernel := self.kernel(lane, cost):
            return kernel.run_ticks(octets)
        return interpreter.run_ticks(self.by_ticks, circuit.latch_initial.tolist(), octets)

    def run_streams(self, bits: Bits, result: Bits) -> None:
        """Fill (streams, ticks, outputs) from (streams, ticks, inputs), all of 0 and 1."""
        streams, ticks, inputs = bits.shape
        outputs = result.shape[2]
        if not self.circuit.has_memory:
            patterns = bits.reshape(streams * ticks, inputs)
            words = fold(patterns, -(-len(patterns) // 64) * 8).view(np.uint64)
            unfold(self.run_packed(words).view(np.uint8), result.reshape(-1, outputs))
        elif ticks > LONG_STREAM * streams and self.by_signals:
            for stream, answers in zip(bits, result, strict=True):
                self._run_along_time(self.by_signals, stream, answers)
        else:
            width = -(-streams // 8)
            octets = fold(bits.reshape(streams, ticks * inputs), width)
            octets = self.run_ticks(octets.reshape(ticks, inputs, width))
            unfold(octets.reshape(ticks * outputs, width), result.reshape(streams, ticks * outputs))

    def _run_along_time(self, schedule: interpreter.Schedule, bits: Bits, result: Bits) -> None:
        """Without feedback, time is one more axis to pack, and a latch is a shift."""
        first_latch = 1 + len(self.circuit.inputs)
        latches = dict(enumerate(self.circuit.latch_initial.tolist(), first_latch))
        for start in range(0, len(bits), 8 * schedule.block):
            stretch = slice(start, start + 8 * schedule.block)
            octets = fold(bits[stretch], -(-len(bits[stretch]) // 8))
            unfold(interpreter.run_stretch(schedule, octets, latches), result[stretch])
