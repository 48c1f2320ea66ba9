"""A compact circuit for a truth table."""

from collections.abc import Sequence

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import Circuit
from mpcompile.model.table import TruthTable
from mpcompile.model.table_cover import cover_literal
from mpcompile.model.table_diagram import Diagram, bounds, variable_order

MAX_CUBES = 5_000


def table_circuit(table: TruthTable) -> Circuit:
    """Return the smaller of a factored sum of products and a decision diagram, don't-cares kept.

    The first suits sparse and hand-written tables, the second arithmetic and random ones.
    """
    order = variable_order(table)
    columns = range(len(table.outputs))
    functions = [bounds(table.values[:, j], table.care[:, j], order) for j in columns]
    diagram = _circuit(table, order, functions, 0)
    sums = _circuit(table, order, functions, min(MAX_CUBES, 2 + len(diagram.gates)))
    return min(sums, diagram, key=lambda circuit: len(circuit.gates))


def _circuit(
    table: TruthTable, order: Sequence[int], functions: list[tuple[int, int]], max_cubes: int
) -> Circuit:
    """Build each output as a sum of at most `max_cubes` products, or else as a diagram."""
    builder = CircuitBuilder()
    inputs = [builder.input(name) for name in table.inputs]
    variables = [inputs[i] for i in reversed(order)]
    diagram = Diagram(builder, variables)

    def literal(lower: int, upper: int) -> int:
        found = cover_literal(builder, variables, lower, upper, max_cubes) if max_cubes else None
        return diagram.literal(lower, upper, len(variables)) if found is None else found

    outputs, free = {}, {}
    for name, (lower, upper) in zip(table.outputs, functions, strict=True):
        outputs[name] = literal(lower, upper)
        free[name] = literal(lower ^ upper, lower ^ upper)
    return builder.build(outputs, free)
