"""Look-ahead carries, turned back into the ripple carries that they equal.

A fast adder still forms each sum as the parity of two bits and a carry, but it never takes their
majority. Simulation finds gates that seem to equal such a majority, and SAT sweeping proves it.
"""

from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import product

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit
from mpcompile.proof.sweeping import swept
from mpcompile.simulation.integers import random_columns
from mpcompile.synthesis.threshold.arithmetic.cuts import Leaves, Matches, nodes_of

_PATTERNS = 4096
_LOOKALIKES = 8
_CONFLICTS = 500


def with_ripple_carries(circuit: Circuit, matches: Matches) -> Circuit | None:
    """Return `circuit` with its carries as majorities, or None if it has no others."""
    guesses = _guess(circuit, matches)
    if not guesses:
        return None
    builder = CircuitBuilder()
    table = builder.include(circuit, [*map(builder.input, circuit.inputs)])
    differences = {
        str(i): builder.xor(table[2 * node], _majority(builder, *(table[lit] for lit in operands)))
        for i, (node, operands) in enumerate(guesses)
    }
    left = swept(builder.build(differences), _CONFLICTS).output_literals.tolist()
    proved = dict(guess for guess, rest in zip(guesses, left, strict=True) if rest == FALSE)
    return _rebuilt(circuit, proved) if proved else None


def _majority(builder: CircuitBuilder, a: int, b: int, c: int) -> int:
    return builder.or_(builder.and_(a, b), builder.and_(c, builder.or_(a, b)))


def _guess(circuit: Circuit, matches: Matches) -> list[tuple[int, Leaves]]:
    """Pair gates with three literals whose parity is taken, and whose majority they resemble."""
    triples = {leaves for found in matches.parities.values() for leaves, _ in found}
    triples -= {nodes_of(literals) for found in matches.majorities.values() for literals in found}
    table = random_columns(circuit, _PATTERNS)
    summed = {leaf for found in matches.parities.values() for leaves, _ in found for leaf in leaves}
    summed.update(literal >> 1 for literal in circuit.output_literals.tolist())
    lookalikes = defaultdict(list)
    for node in sorted(summed):
        if node >= circuit.first_gate and table[2 * node] and table[2 * node + 1]:
            lookalikes[table[2 * node]].append(node)
    guesses = []
    for leaves in sorted(leaves for leaves in triples if len(leaves) == 3):
        for operands in product(*((2 * leaf, 2 * leaf + 1) for leaf in leaves)):
            x, y, z = (table[literal] for literal in operands)
            if (majority := x & y | z & (x | y)) not in (x, y, z):
                guesses += [(n, operands) for n in lookalikes.get(majority, ())[:_LOOKALIKES]]
    return guesses


def _rebuilt(circuit: Circuit, majorities: dict[int, Leaves]) -> Circuit | None:
    operands = dict(enumerate(map(tuple, circuit.gates.tolist()), circuit.first_gate)) | majorities
    try:
        order = [*TopologicalSorter({n: nodes_of(o) for n, o in operands.items()}).static_order()]
    except CycleError:  # some carry was computed from the next one
        return None
    builder = CircuitBuilder()
    built = dict(enumerate([FALSE, *map(builder.input, circuit.inputs)]))
    for node in filter(operands.__contains__, order):
        literals = [built[literal >> 1] ^ literal & 1 for literal in operands[node]]
        built[node] = (
            _majority(builder, *literals) if node in majorities else builder.and_(*literals)
        )
    roots = (built[literal >> 1] ^ literal & 1 for literal in circuit.output_literals.tolist())
    return builder.build(dict(zip(circuit.outputs, roots, strict=True)))
