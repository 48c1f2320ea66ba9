"""Truth-table columns as Python integers, a bit a row, for circuits that read few inputs."""

from collections.abc import Sequence

import numpy as np

from mpcompile.model.circuit import Circuit
from mpcompile.simulation.integers import literal_columns
from mpcompile.simulation.packing import exhaustive_words


def read_inputs(circuit: Circuit) -> list[int]:
    """Return the nodes of the inputs that a gate, an output or a don't-care reads."""
    literals = [circuit.gates.ravel(), circuit.output_literals, circuit.dont_cares]
    read = np.bincount(np.concatenate(literals) >> 1, minlength=circuit.first_gate)
    return [node for node in range(1, circuit.first_gate) if read[node]]


def columns(circuit: Circuit, inputs: Sequence[int]) -> list[int]:
    """Return each literal's column over every pattern of `inputs`; the other inputs are 0."""
    rows, leaves = 1 << len(inputs), [0] * (circuit.first_gate - 1)
    for node, words in zip(inputs, exhaustive_words(len(inputs)), strict=True):
        leaves[node - 1] = int.from_bytes(words.tobytes(), "little") & (1 << rows) - 1
    return literal_columns(circuit, leaves, rows)
