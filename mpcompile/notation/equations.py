"""Named sympy expressions, with the list of inputs that sympy itself would not keep."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sympy import Basic, Symbol, false, true

from mpcompile.errors import Error
from mpcompile.model.names import natural_key
from mpcompile.model.table_sources import unnamed_output
from mpcompile.notation.terms import Rows, subterms


class Equations(NamedTuple):
    inputs: list[str]
    outputs: list[str]
    definitions: dict[str, Basic | Rows]  # each uses only earlier ones, unless through a delay


def from_sympy(source: Any) -> Equations:
    """Read a sympy expression, or a mapping from each output's name to one."""
    named = source.items() if isinstance(source, Mapping) else [(None, source)]
    terms = {name: _checked(value) for name, value in named}
    symbols: dict[str, Symbol] = {}
    for root in terms.values():
        for node in subterms(root):
            if isinstance(node, Symbol) and symbols.setdefault(node.name, node) != node:
                raise Error(f"two different sympy symbols are named {node.name!r}; rename one")
    definitions: dict[str, Basic | Rows] = {
        unnamed_output(symbols) if name is None else str(name): root for name, root in terms.items()
    }
    return Equations(sorted(symbols, key=natural_key), list(definitions), definitions)


def _checked(value: object) -> Basic:
    if isinstance(value, bool):
        return true if value else false
    if not isinstance(value, Basic):
        raise Error(f"each output needs a sympy expression, not a {type(value).__name__}")
    return value
