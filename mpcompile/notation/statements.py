"""Cutting tokens into equations and declarations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mpcompile.errors import LimitError
from mpcompile.model.names import listed
from mpcompile.notation.spellings import LEVELS
from mpcompile.notation.text import Token

MAX_NESTING = 100_000

_PARTNERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}"}
_CONTINUING = {*LEVELS, "EQUALS", "COMMA", "QUESTION"}
_NAMES = ("NAME", "QUOTED")


class Statement(NamedTuple):
    name: Token | None
    body: list[Token]


@dataclass
class Outline:
    """The parts of a text, with the right sides not yet parsed."""

    statements: list[Statement] = field(default_factory=list)
    lists: dict[str, list[Token]] = field(default_factory=dict)  # "inputs" and "outputs"
    with_arguments: set[str] = field(default_factory=set)  # names defined as f(a, b) = ...


def outline(tokens: list[Token]) -> Outline:
    found = Outline()
    for line in _lines(tokens):
        first, kinds = line[0], [token.type for token in line]
        heading = first.lower().removesuffix("s") + "s"
        if kinds[:2] == ["NAME", "COLON"] and heading in ("inputs", "outputs"):
            _declare(found, heading, first, line[2:])
        elif "EQUALS" in kinds:
            at = kinds.index("EQUALS")
            _read_head(found, line[:at], line[at])
            if at + 1 == len(line):
                raise line[at].error("an expression is missing after '='")
            found.statements.append(Statement(first, line[at + 1 :]))
        else:
            found.statements.append(Statement(None, line))
    return found


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    """Pair the brackets, and cut at each `;` and at each line end that closes a statement."""
    line: list[Token] = []
    opened: list[Token] = []
    for token in tokens:
        kind = token.type
        if kind == "NEWLINE" and (opened or _continues(line)):
            continue
        if kind in ("NEWLINE", "SEMICOLON"):
            if opened:
                break
            if line:
                yield line
            line = []
            continue
        line.append(token)
        if kind == "OPEN":
            opened.append(token)
            if len(opened) > MAX_NESTING:
                problem = f"brackets are nested past the limit of {MAX_NESTING:,}"
                raise token.error(problem, "name some of the parts", LimitError)
        elif kind == "CLOSE":
            if not opened:
                raise token.error(f"this '{token}' closes no bracket", "remove it, or open one")
            if token != _PARTNERS[partner := opened.pop()]:
                remedy = f"write '{_PARTNERS[partner]}'"
                raise token.error(f"this '{token}' cannot close a '{partner}'", remedy)
    if opened:
        remedy = f"add the missing '{_PARTNERS[opened[-1]]}'"
        raise opened[-1].error(f"this '{opened[-1]}' is never closed", remedy)
    if line:
        yield line


def _continues(line: list[Token]) -> bool:
    last = line[-1].type if line else None
    return last in _CONTINUING or (last == "COLON" and len(line) > 2)


def _read_head(found: Outline, head: list[Token], equals: Token) -> None:
    """Accept `y`, `y[t]` or `y(a, b)`."""
    kinds = [token.type for token in head]
    if head and kinds[0] in _NAMES:
        if kinds[1:] == [] or (kinds[1:] == ["DELAY"] and head[1] == "0"):
            return
        if kinds[1] == "OPEN" and kinds[-1] == "CLOSE":
            found.with_arguments.add(head[0])
            return _declare(found, "inputs", head[0], head[2:-1])
    place = head[0].through(head[-1]) if head else equals
    remedy = "write y = ..., y[t] = ... or y(a, b) = ...; to compare two sides, use <->"
    raise place.error("the left side of '=' must be one name", remedy)


def _declare(found: Outline, heading: str, place: Token, items: list[Token]) -> None:
    names: dict[Token, None] = {}
    for token in items:
        if token.type in _NAMES:
            if token in names:
                raise token.error(f"'{token}' is listed twice", "list each name once")
            names[token] = None
        elif token.type != "COMMA":
            problem = f"'{token.written}' cannot name one of the {heading}"
            raise token.error(problem, "list names, with commas; put an odd one in quotes")
    earlier = found.lists.setdefault(heading, list(names))
    if earlier != list(names):
        remedy = f"list the same {heading} in the same order: {listed(earlier)}"
        raise place.error(f"this list of {heading} differs from an earlier one", remedy)
    if heading == "outputs" and not names:
        raise place.error("no output is listed", "name them on this line: outputs: y, z")
