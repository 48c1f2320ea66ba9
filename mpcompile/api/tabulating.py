"""Giving any source back as a truth table or as sympy expressions."""

from typing import TYPE_CHECKING, Any

from mpcompile.api.sources import as_circuit, as_table, read_source
from mpcompile.errors import Error
from mpcompile.model.table import TruthTable
from mpcompile.model.table_circuit import table_circuit

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

_MAX_MINIMISED_INPUTS = 14


def table(source: Any, **options: Any) -> TruthTable:
    """Return the truth table of `source`. The options are those of `load`."""
    return as_table(read_source(source, **options).to_tabulate)


def to_sympy(source: Any) -> "dict[str, Boolean]":
    """Return an expression for each output of a small network, or of any other source."""
    from mpcompile.notation.expressions import expressions

    logic = read_source(source).logic
    if logic.has_memory:
        raise Error("this logic has memory, which a sympy expression cannot describe")
    circuits = [as_circuit(logic)]
    if len(logic.inputs) <= _MAX_MINIMISED_INPUTS and not isinstance(logic, TruthTable):
        circuits.append(table_circuit(as_table(circuits[0])))
    return expressions(circuits)
