"""Running a circuit on many patterns at once."""

from math import inf

import numpy as np

from mpcompile.lowering.keeping import kept
from mpcompile.model.arrays import Bits, Words
from mpcompile.model.circuit import Circuit
from mpcompile.model.table import TruthTable, check_width
from mpcompile.simulation.packing import exhaustive_words, unpack
from mpcompile.simulation.runner import VECTOR_BYTES, Runner


@kept
def _runner(circuit: Circuit) -> Runner:
    # A twin, or the circuit would refer to itself and outlive its last use.
    return Runner(circuit.replace())


def compile_now(circuit: Circuit) -> None:
    """Make machine code for `run_packed` without waiting to see whether it pays."""
    _runner(circuit).kernel(VECTOR_BYTES, inf)


def run_packed(circuit: Circuit, words: Words) -> Words:
    """Turn (inputs, n) words into (outputs, n), for a circuit without latches."""
    return _runner(circuit).run_packed(words)


def run_sequences(circuit: Circuit, words: Words) -> Words:
    """Turn (ticks, inputs, n) words into (ticks, outputs, n); each bit is a sequence of its own."""
    return _runner(circuit).run_ticks(np.ascontiguousarray(words).view(np.uint8)).view(np.uint64)


def run_streams(circuit: Circuit, bits: Bits, result: Bits | None = None) -> Bits:
    """Turn (streams, ticks, inputs) of 0 and 1 into a contiguous (streams, ticks, outputs)."""
    if result is None:
        result = np.empty((*bits.shape[:2], len(circuit.outputs)), np.uint8)
    _runner(circuit).run_streams(bits, result)
    return result


def tabulate(circuit: Circuit) -> TruthTable:
    """Return the truth table of a circuit without latches, with its don't-cares."""
    check_width(len(circuit.inputs))
    words, rows = exhaustive_words(len(circuit.inputs)), 1 << len(circuit.inputs)
    care = None
    if circuit.dont_cares.any():
        cared = circuit.replace(output_literals=circuit.dont_cares ^ 1)
        care = unpack(run_packed(cared, words), rows)
    values = unpack(run_packed(circuit, words), rows)
    return TruthTable(circuit.inputs, circuit.outputs, values, care)
