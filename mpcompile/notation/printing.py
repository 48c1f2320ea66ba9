"""Showing how equations were read: fully bracketed, in a form that reads back the same."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sympy import Basic, Symbol
from sympy.logic import boolalg as logic

from mpcompile.model.names import counted, listed
from mpcompile.notation.equations import Equations
from mpcompile.notation.names import written
from mpcompile.notation.terms import AllEqual, AllOf, AnyOf, Delay, Matches, Parity, Rows, kind_of

MAX_SHOWN_EQUATIONS = 20
MAX_SHOWN_CHARACTERS = 600  # of one line
_TITLE_CHARACTERS = 60

_INFIX = {AllOf: "and", AnyOf: "or", Parity: "xor"}
_BINARY = {logic.Nand: "nand", logic.Nor: "nor", logic.Implies: "implies", AllEqual: "iff"}


def reading(equations: Equations) -> str:
    """Return the inputs, the equations and the outputs, cut short where they are long."""
    shown = islice(equations.definitions.items(), MAX_SHOWN_EQUATIONS)
    lines = [f"{written(name)} = {_cut(_pieces(definition))}" for name, definition in shown]
    if hidden := len(equations.definitions) - len(lines):
        lines.append(f"... and {counted(hidden, 'more equation')}")
    inputs, outputs = (
        _cut(_between(", ", map(written, names))) for names in (equations.inputs, equations.outputs)
    )
    return "\n".join([f"inputs: {inputs}".rstrip(), *lines, f"outputs: {outputs}"])


def title(equations: Equations) -> str:
    """Return a lone expression that is short and has no name of its own; else the outputs."""
    if list(equations.definitions) in (["y"], ["out"]):
        (definition,) = equations.definitions.values()
        if len(text := _cut(_pieces(definition))) <= _TITLE_CHARACTERS:
            return text
    return listed(equations.outputs, 3)


def _cut(pieces: Iterable[str]) -> str:
    text = ""
    for piece in pieces:
        if len(text := text + piece) > MAX_SHOWN_CHARACTERS:
            return text[:MAX_SHOWN_CHARACTERS].rstrip() + " ... (cut short)"
    return text


def _between(separator: str, items: Iterable[str]) -> Iterator[str]:
    for i, item in enumerate(items):
        yield separator + item if i else item


def _pieces(definition: Basic | Rows) -> Iterator[str]:
    if isinstance(definition, Rows):
        head, joint = ("Σm(", ") + d(") if definition.value else ("ΠM(", ") · d(")
        yield from (head, *_between(", ", map(str, definition.listed)))
        if definition.free:
            yield from (joint, *_between(", ", map(str, definition.free)))
        yield ")"
        return
    pending = _layout(definition, bare=True)[::-1]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        else:
            pending += _layout(*item)[::-1]


_Layout = list[str | tuple[Basic, bool]]


def _layout(node: Basic, bare: bool) -> _Layout:
    """Return the text and the inner terms of `node`; an operator has brackets unless `bare`."""
    kind, arguments = kind_of(node), node.args
    if isinstance(node, Symbol):
        return [written(node.name)]
    if isinstance(node, logic.BooleanAtom):
        return ["1" if node else "0"]
    if not arguments:
        return [str(node)]
    if kind is Delay:
        return [(arguments[0], True), f"[t-{arguments[1]}]"]
    if kind is Matches:
        return ["matches(", (arguments[0], True), f', "{arguments[1].name}")']
    if kind is logic.Exclusive:
        return ["atmost(1, ", *_joined(", ", arguments, bare=True), ")"]
    inner: _Layout
    if kind is logic.Not:
        inner = ["not ", (arguments[0], False)]
    elif kind is logic.Xnor:
        inner = ["not (", *_joined(" xor ", arguments), ")"]
    elif kind in _INFIX or (kind in _BINARY and len(arguments) == 2):
        inner = _joined(f" {(_INFIX | _BINARY)[kind]} ", arguments)
    elif kind is logic.ITE:
        inner = [(arguments[0], False), " ? ", *_joined(" : ", arguments[1:])]
    else:
        function = "equivalent" if kind is AllEqual else kind.__name__.lower()
        return [f"{function}(", *_joined(", ", arguments, bare=True), ")"]
    return inner if bare else ["(", *inner, ")"]


def _joined(separator: str, nodes: Sequence[Basic], bare: bool = False) -> _Layout:
    return [item for node in nodes for item in (separator, (node, bare))][1:]
