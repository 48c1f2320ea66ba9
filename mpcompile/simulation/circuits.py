"""Running a circuit on many patterns at once."""

import numpy as np

from mpcompile.model.arrays import Words
from mpcompile.model.circuit import Circuit
from mpcompile.model.table import TruthTable, check_width
from mpcompile.simulation.packing import ONES, exhaustive_words, unpack


def run_packed(circuit: Circuit, words: Words) -> Words:
    """Turn (inputs, n) words into (outputs, n), for a circuit without latches."""
    parts = [words[None, :, i : i + 256] for i in range(0, max(1, words.shape[1]), 256)]
    return np.hstack([run_sequences(circuit, part)[0] for part in parts])


def run_sequences(circuit: Circuit, words: Words) -> Words:
    """Turn (ticks, inputs, n) words into (ticks, outputs, n); each bit is a sequence of its own."""
    zero = np.zeros(words.shape[2], np.uint64)
    state = [zero + np.uint64(ONES * bit) for bit in circuit.latch_initial.tolist()]
    result = np.empty((len(words), len(circuit.outputs), len(zero)), np.uint64)
    for tick, row in enumerate(words):
        values = [half for leaf in (zero, *row, *state) for half in (leaf, ~leaf)]
        for a, b in circuit.gates.tolist():
            values += (both := values[a] & values[b], ~both)
        result[tick] = [values[literal] for literal in circuit.output_literals]
        state = [values[literal] for literal in circuit.latch_next]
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
