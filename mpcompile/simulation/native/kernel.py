"""Compile a circuit with LLVM for this CPU, and call it."""

from contextlib import suppress
from ctypes import CFUNCTYPE, c_int64, c_void_p
from math import prod
from mmap import PAGESIZE

import llvmlite.binding as llvm
import numpy as np

from mpcompile.model.arrays import Bits, Words
from mpcompile.model.circuit import Circuit
from mpcompile.simulation.native.llvm_text import VECTOR, module_text
from mpcompile.simulation.native.loops import BLOCK
from mpcompile.simulation.native.program import Program
from mpcompile.simulation.threads import share_out

LANES = {1: "i8", 8: "i64", 64: VECTOR}  # by size in bytes
BLOCK_WORDS = 8 * BLOCK
STAGED_BYTES = 2**18  # of inputs and outputs, per call of `ticks`

_TICKS = CFUNCTYPE(None, c_void_p, c_void_p, c_void_p, c_int64, c_int64)
_SWEEP = CFUNCTYPE(None, c_void_p, c_void_p, c_void_p, c_int64, c_int64, c_int64)


class Kernel:
    """A circuit as machine code that works on `lane` bytes of each signal at a time."""

    def __init__(self, circuit: Circuit, lane: int) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        features = llvm.FeatureMap()
        with suppress(RuntimeError):  # raised where LLVM cannot ask the CPU
            features = llvm.get_host_cpu_features()
        ternary = LANES[lane] == VECTOR and features.get("avx512f", False)
        # Without AVX-512 a vector takes several registers, and a formula needs some to spare.
        program = Program(circuit, registers=29 if ternary else 6)
        self.lane, self.inputs, self.outputs = lane, len(circuit.inputs), len(circuit.outputs)
        self.frame_size, self.latch_slots = program.frame_size, np.array(program.latch_slots, int)
        self.initial = circuit.latch_initial
        # Microseconds a tick, roughly; a port's trip to memory costs many instructions.
        self.cost = (sum(map(len, program.pieces)) + 20 * (self.inputs + self.outputs)) / 4000
        # The program is scheduled already, so LLVM's quickest setting loses little.
        machine = llvm.Target.from_default_triple().create_target_machine(
            features=features.flatten(), opt=0, jit=True
        )
        text = module_text(program, self.inputs, self.outputs, LANES[lane], ternary)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(text), machine)
        self._engine.finalize_object()
        self._ticks = _TICKS(self._engine.get_function_address("ticks"))
        self._sweep = _SWEEP(self._engine.get_function_address("sweep"))

    def run_packed(self, words: Words) -> Words:
        """Turn (inputs, n) into (outputs, n), with vector lanes and no latches."""
        blocks, rest = divmod(words.shape[1], BLOCK_WORDS)
        if words.strides[1] != words.itemsize:
            words = np.ascontiguousarray(words)
        result = _aligned(self.outputs, words.shape[1] * words.itemsize).view(np.uint64)

        def sweep(first: int, stop: int) -> None:
            x, y = words[:, first * BLOCK_WORDS :], result[:, first * BLOCK_WORDS :]
            frame = _aligned(self.frame_size + BLOCK * (self.inputs + self.outputs), self.lane)
            self._sweep(*_addresses(x, y, frame), stop - first, x.strides[0], y.strides[0])

        _claim_pages(result)
        share_out(sweep, blocks, BLOCK * self.cost)
        if rest:
            padded = np.zeros((self.inputs, BLOCK_WORDS), np.uint64)
            padded[:, :rest] = words[:, -rest:]
            result[:, -rest:] = self.run_packed(padded)[:, :rest]
        return result

    def run_ticks(self, octets: Bits) -> Bits:
        """Turn (ticks, inputs, n) bytes into (ticks, outputs, n)."""
        ticks, _, width = octets.shape
        result = np.empty((ticks, self.outputs, width), np.uint8)

        def run(first: int, stop: int) -> None:
            for start in range(first * self.lane, stop * self.lane, self.lane):
                lanes = np.s_[:, :, start : start + self.lane]
                self._run_lane(octets[lanes], result[lanes])

        share_out(run, -(-width // self.lane), ticks * self.cost)
        return result

    def _run_lane(self, octets: Bits, result: Bits) -> None:
        lane, width = self.lane, octets.shape[2]
        # The frame slides down through `room`, and is moved back after each call.
        most = min(len(octets), 64 + STAGED_BYTES // (lane * (self.inputs + self.outputs)))
        x, y = _aligned(most, self.inputs, lane), _aligned(most, self.outputs, lane)
        room = _aligned(most + self.frame_size, lane)
        frame = room[most:]
        frame[self.latch_slots] = self.initial[:, None] * 0xFF
        for start in range(0, len(octets), most):
            count = min(most, len(octets) - start)
            x[:count, :, :width] = octets[start : start + count]
            self._ticks(*_addresses(x, y, frame), count, -1)
            result[start : start + count] = y[:count, :, :width]
            frame[:] = room[: self.frame_size]


def _aligned(*shape: int) -> Bits:
    """Return an empty array that starts on a cache line."""
    room = np.empty(prod(shape) + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: prod(shape)].reshape(shape)


def _claim_pages(array: Words) -> None:
    """Have each thread wait for its own share of new memory, and not all for the same pages."""
    pages = array.reshape(-1)[:: PAGESIZE // array.itemsize]
    share_out(lambda first, stop: pages[first:stop].fill(0), len(pages), 0.3)


def _addresses(*arrays: Bits | Words) -> list[int]:
    return [array.ctypes.data for array in arrays]
