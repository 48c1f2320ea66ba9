"""Turning any source into one of the three types."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from mpcompile.api.file_kinds import NETWORK_SUFFIXES, looks_like_file_name
from mpcompile.errors import Error
from mpcompile.files import decode, read_bytes
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import listed
from mpcompile.model.network import Network
from mpcompile.model.table import TruthTable, check_width
from mpcompile.model.table_circuit import table_circuit

Logic = Circuit | TruthTable | Network


@dataclass(frozen=True)
class Source:
    logic: Logic
    reading: str  # shows how the source was read
    name: str  # a short title


class Piped(str):
    """The content of a file that has no name, such as standard input."""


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
    if isinstance(source, PathLike):
        path = Path(source)
        return _read_file(path, read_bytes(path), outputs, missing, top)
    if isinstance(source, Piped):
        return _read_file(Path("stdin"), source.encode(), outputs, missing, top)
    if _is(source, "pandas", "DataFrame"):
        from mpcompile.formats.tables.cells import frame_cells
        from mpcompile.formats.tables.reader import read_table

        return _described(read_table(frame_cells(source), outputs, missing), "table")
    _refuse_options("a table", outputs=outputs, missing=missing)
    _refuse_options("a netlist", top=top)
    if isinstance(source, str):
        if looks_like_file_name(source):
            raise Error(
                f"{source!r} looks like a file name, but a str is read as an expression; "
                f"pass pathlib.Path({source!r})"
            )
        return _read_equations(source)
    if _is(source, "sympy", "Basic") or isinstance(source, Mapping | bool):
        from mpcompile.notation.equations import from_sympy

        return _from_equations(from_sympy(source))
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
    return _described(source, listed(source.outputs, 3))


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


def _refuse_options(kind: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise Error(f"--{name} applies only to {kind}, and this source is none; leave it out")


def _read_file(path: Path, data: bytes, outputs: Any, missing: Any, top: str | None) -> Source:
    suffix = path.suffix.lower()
    if suffix in NETWORK_SUFFIXES:
        from mpcompile.formats.mpn import read_mpn
        from mpcompile.formats.node_link import read_json

        read = read_mpn if suffix == ".mpn" else read_json
        return _described(read(decode(data), str(path)), path.stem)
    if suffix in (".txt", ""):
        return _read_equations(decode(data), str(path))
    from mpcompile.formats.netlists import read_netlist

    return _described(read_netlist(path, top), path.stem)


def _read_equations(text: str, origin: str = "") -> Source:
    from mpcompile.notation.reader import read_equations

    return _from_equations(read_equations(text, origin), Path(origin).stem)


def _from_equations(equations: Any, name: str = "") -> Source:
    from mpcompile.notation.circuits import equations_circuit
    from mpcompile.notation.printing import reading, title

    return Source(equations_circuit(equations), reading(equations), name or title(equations))


def _described(logic: Logic, name: str) -> Source:
    return Source(logic, f"inputs: {listed(logic.inputs)}\noutputs: {listed(logic.outputs)}", name)
