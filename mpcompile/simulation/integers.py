"""Every literal's value on a few patterns, as a Python integer with a bit for each."""

from collections.abc import Iterable
from random import Random

from mpcompile.model.circuit import Circuit


def literal_columns(circuit: Circuit, leaves: Iterable[int], patterns: int) -> list[int]:
    """Return a column for each literal, given one for each input and then each latch."""
    ones = (1 << patterns) - 1
    table = [half for leaf in (0, *leaves) for half in (leaf, leaf ^ ones)]
    for a, b in circuit.gates.tolist():
        column = table[a] & table[b]
        table += column, column ^ ones
    return table


def random_columns(circuit: Circuit, patterns: int) -> list[int]:
    rng = Random(0)
    leaves = (rng.getrandbits(patterns) for _ in range(1, circuit.first_gate))
    return literal_columns(circuit, leaves, patterns)
