"""Turning any source into one of the three types."""

import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mpcompile.api.file_kinds import looks_like_file_name
from mpcompile.api.source_files import ReadOptions, read_file
from mpcompile.errors import Error
from mpcompile.files import read_bytes
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import counted, listed
from mpcompile.model.network import Network
from mpcompile.model.table import TruthTable, check_width
from mpcompile.model.table_circuit import table_circuit

if TYPE_CHECKING:
    from mpcompile.notation.equations import Equations

Logic = Circuit | TruthTable | Network


class Source:
    """Logic, with the means to show how it was read."""

    def __init__(self, found: "Logic | Equations", name: str = "") -> None:
        self._found, self._name = found, name

    @cached_property
    def logic(self) -> Logic:
        if isinstance(self._found, Logic):
            return self._found
        from mpcompile.notation.circuits import equations_circuit

        return equations_circuit(self._found)

    @property
    def to_tabulate(self) -> Logic:
        """The logic, for a caller who wants only its rows: a table already, where that is quick."""
        if isinstance(self._found, Logic):
            return self._found
        from mpcompile.notation.circuits import equations_table

        return equations_table(self._found) or self.logic

    @property
    def reading(self) -> str:
        if isinstance(found := self._found, Logic):
            inputs, outputs = listed(found.inputs, 16), listed(found.outputs, 16)
            return f"{_summary(found)}\ninputs: {inputs}\noutputs: {outputs}"
        from mpcompile.notation.printing import reading

        return reading(found)

    @property
    def name(self) -> str:
        """A short title."""
        if self._name or isinstance(self._found, Logic):
            return self._name or listed(self.logic.outputs, 3)
        from mpcompile.notation.printing import title

        return title(self._found)


class Piped(str):
    """The content of a file that has no name, such as standard input."""

    data: bytes

    def __new__(cls, data: bytes) -> "Piped":
        piped = super().__new__(cls, "-")
        piped.data = data
        return piped


def read_source(
    source: Any,
    *,
    outputs: str | Sequence[str] | None = None,
    missing: int | str | None = None,
    top: str | None = None,
) -> Source:
    """Read expression text, sympy, a path, a DataFrame, a graph, a run or one of the three types.

    `outputs` and `missing` apply to tables, and `top` to netlists.
    """
    options = ReadOptions(outputs, missing, top)
    if isinstance(source, PathLike):
        path = Path(source)
        return Source(read_file(path, read_bytes(path), options), path.stem)
    if isinstance(source, Piped):
        return Source(read_file(Path("stdin"), source.data, options))
    if _is(source, "pandas", "DataFrame"):
        from mpcompile.formats.tables.cells import frame_cells
        from mpcompile.formats.tables.reader import read_table

        options.allow_only("outputs", "missing")
        return Source(read_table(frame_cells(source), outputs, missing))
    options.allow_only()
    if isinstance(source, str):
        if looks_like_file_name(source):
            raise Error(
                f"{source!r} looks like a file name, but a str is read as an expression; "
                f"pass pathlib.Path({source!r})"
            )
        from mpcompile.notation.reader import read_equations

        return Source(read_equations(source))
    if _is(source, "sympy", "Basic") or isinstance(source, Mapping | bool):
        from mpcompile.notation.equations import from_sympy

        return Source(from_sympy(source))
    if _is(source, "networkx", "Graph"):
        from mpcompile.model.graph import from_networkx

        source = from_networkx(source)
    elif _is(source, "mpcompile.learning.run", "Run"):
        source = source.network
    if not isinstance(source, Logic):
        raise Error(
            f"cannot read logic from a value of type {type(source).__name__}; give expression "
            "text, a sympy expression, a pathlib.Path, a TruthTable, a DataFrame or a Network"
        )
    return Source(source)


def load(path: str | PathLike[str], **options: Any) -> Logic:
    """Read a network, truth table, netlist or equations. Options: `outputs`, `missing`, `top`."""
    return read_source(Path(path), **options).logic


def as_circuit(source: Any) -> Circuit:
    """Return what `source` computes, one tick a pattern."""
    logic = read_source(source).logic
    if isinstance(logic, Network):
        from mpcompile.lowering.networks import behaviour

        return behaviour(logic)
    return table_circuit(logic) if isinstance(logic, TruthTable) else logic


def as_table(source: Any) -> TruthTable:
    logic = read_source(source).logic
    if isinstance(logic, TruthTable):
        return logic
    if logic.has_memory:
        raise Error(
            "this logic has memory: its answer depends on earlier patterns too, so it has no "
            "truth table; simulate it on a sequence instead"
        )
    from mpcompile.simulation.circuits import tabulate

    check_width(len(logic.inputs))
    return tabulate(as_circuit(logic))


def as_network(source: Any) -> Network:
    """Return the network that `source` is, or else compiles to under the defaults."""
    logic = read_source(source).logic
    if isinstance(logic, Network):
        return logic
    from mpcompile.api.compiling import compile

    return compile(logic)


def _is(value: object, module: str, kind: str) -> bool:
    """Test a type without importing its library: if that is not loaded, nothing is of the type."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))


def _summary(logic: Logic) -> str:
    if isinstance(logic, Network):
        return f"a network of {counted(logic.neuron_count, 'neuron')}"
    if isinstance(logic, Circuit):
        memory = f" and {counted(logic.latch_count, 'bit')} of memory" * logic.has_memory
        return f"a netlist of {counted(len(logic.gates), 'AND gate')}{memory}"
    free = logic.care.size - int(logic.care.sum())
    dont_cares = ", with " + counted(free, "don't-care") if free else ""
    return f"a table of {counted(len(logic.values), 'row')}{dont_cares}"
