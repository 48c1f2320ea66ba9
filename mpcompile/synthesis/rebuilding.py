"""Building a circuit without latches afresh, so that constants fold and unread gates go."""

from collections.abc import Mapping

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import Circuit


def rebuild(circuit: Circuit, substitutes: Mapping[int, int] | None = None) -> Circuit:
    """Drop the don't-cares, and read other literals in place of the inputs in `substitutes`."""
    builder = CircuitBuilder()
    leaves = [builder.input(name) for name in circuit.inputs]
    table = builder.include(circuit, [(substitutes or {}).get(leaf, leaf) for leaf in leaves])
    roots = (table[literal] for literal in circuit.output_literals)
    labels = {name: table[literal] for name, literal in circuit.labels.items()}
    return builder.build(dict(zip(circuit.outputs, roots, strict=True)), labels=labels)
