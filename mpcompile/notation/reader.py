"""From text to equations: the stages in order, and which names are inputs and outputs."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from sympy import Basic

from mpcompile.errors import Error
from mpcompile.model.names import listed, natural_key
from mpcompile.model.table_sources import unnamed_output
from mpcompile.notation.calls import mark_calls
from mpcompile.notation.equations import Equations
from mpcompile.notation.parser import parse
from mpcompile.notation.products import Products
from mpcompile.notation.rows import read_rows
from mpcompile.notation.statements import Statement, outline
from mpcompile.notation.terms import Rows
from mpcompile.notation.text import Text, Token
from mpcompile.notation.tokens import tokenize


def read_equations(content: str, origin: str = "") -> Equations:
    parts = outline(tokenize(Text(content, origin)))
    if not parts.statements:
        raise Error(f"{origin or 'the text'} holds no expression; write one such as x1 xor x2")
    for _, body in parts.statements:
        mark_calls(body)
    products = Products(parts)
    statements = [Statement(name, products.spelled_out(body)) for name, body in parts.statements]
    declared = parts.lists.get("inputs")
    terms = list(_terms(statements, declared))
    inputs = _inputs(statements, declared)
    bodies = _named_bodies(statements, inputs)
    definitions = dict(zip(map(str, bodies), terms, strict=True))
    used = _check_order(bodies, definitions)
    for name in parts.lists.get("outputs", ()):
        if name not in bodies and name not in inputs:
            remedy = f"give it one, or choose from {listed(list(bodies))}"
            raise name.error(f"the output '{name}' has no equation", remedy)
    outputs = [*map(str, parts.lists.get("outputs", ()))]
    unused = [name for name in definitions if name not in used]
    return Equations([*map(str, inputs)], outputs or unused, definitions)


def _terms(statements: list[Statement], declared: list[Token] | None) -> Iterator[Basic | Rows]:
    for _, body in statements:
        if len(body) > 1 or body[0].type != "ROWS":
            yield parse(body)
        elif declared is None:
            remedy = "declare them in order: f(a, b, c) = ..."
            raise body[0].error("row numbers mean nothing without the inputs", remedy)
        else:
            yield read_rows(body[0], len(declared))


def _uses(body: list[Token]) -> Iterator[tuple[Token, bool]]:
    """Yield each name in `body`, and whether it is used at the present time."""
    for token, following in pairwise([*body, body[0]]):
        if token.type in ("NAME", "QUOTED"):
            yield token, following.type != "DELAY" or following == "0"


def _inputs(statements: list[Statement], declared: list[Token] | None) -> dict[str, None]:
    defined = {name for name, _ in statements}
    used = [name for _, body in statements for name, _ in _uses(body) if name not in defined]
    inputs: dict[str, None] = dict.fromkeys(declared or ())
    for name in used:
        if declared is not None and name not in inputs:
            remedy = f"add it to the inputs, which are {listed(declared)}"
            raise name.error(f"'{name.written}' is not a declared input", remedy)
        if declared is None and name.type == "QUOTED":
            remedy = f"remove the quotes, or for an input of this name add  inputs: {name.written}"
            raise name.error("a name in quotes must be declared", remedy)
    return inputs or dict.fromkeys(sorted(set(used), key=natural_key))


def _named_bodies(statements: list[Statement], inputs: dict[str, None]) -> dict[str, list[Token]]:
    unnamed = unnamed_output({*inputs, *(name for name, _ in statements if name)})
    bodies: dict[str, list[Token]] = {}
    for name, body in statements:
        if name is None and unnamed in bodies:
            remedy = "name each output, as in y = ...; z = ..., or join the two with an operator"
            raise body[0].error("this is a second expression with no name", remedy)
        if name is not None and name in bodies:
            raise name.error(f"'{name}' is defined twice", "give each equation its own name")
        if name is not None and name in inputs:
            raise name.error(f"'{name}' is an input, so it cannot be defined", "rename one")
        bodies[unnamed if name is None else name] = body
    return bodies


def _check_order(bodies: dict[str, list[Token]], definitions: dict[str, Basic | Rows]) -> set[str]:
    """Refuse a name used in or before its own equation. Return those that later ones use."""
    free = {name for name, rows in definitions.items() if isinstance(rows, Rows) and rows.free}
    done: set[str] = set()
    used: set[str] = set()
    for owner, body in bodies.items():
        for name, is_present in _uses(body):
            if name in free:
                problem = f"'{name}' has don't-cares, so what uses it has no one meaning"
                raise name.error(problem, "give those rows a value")
            if is_present and name in bodies:
                if name not in done:
                    raise _too_early(name, bodies)
                used.add(name)
        done.add(owner)
    return used


def _too_early(name: Token, bodies: dict[str, list[Token]]) -> Error:
    needs = {owner: [n for n, now in _uses(body) if now] for owner, body in bodies.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as cycle:
        loop = cycle.args[1]
        first, second = loop[:2]
        name = next(token for token, now in _uses(bodies[second]) if now and token == first)
        path = " -> ".join(loop if len(loop) < 12 else [*loop[:9], "...", first])
        remedy = f"use the value of one pattern ago, {first}[t-1], or another name"
        return name.error(f"the loop {path} has no delay", remedy)
    remedy = "move its equation up, or rename one of the two if an input is meant"
    return name.error(f"'{name}' is used before its equation", remedy)
