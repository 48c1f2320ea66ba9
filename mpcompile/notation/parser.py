"""Parsing the right side of an equation into a sympy object."""

from functools import cache
from typing import Any

from lark import Lark, Transformer, UnexpectedToken
from sympy import ITE, Basic, Integer, Not, Symbol, false, true

from mpcompile.errors import Error
from mpcompile.notation.calls import call
from mpcompile.notation.chains import Operand, group
from mpcompile.notation.spellings import ENDS_OPERAND
from mpcompile.notation.terms import Delay, term
from mpcompile.notation.text import Token


def parse(body: list[Token]) -> Basic:
    parser: Any = _grammar().parse_interactive()  # typed for lark's own tokens
    previous = None
    try:
        for token in body:
            parser.feed_token(token)
            previous = token
        token = token.standing_for("$END")
        return parser.feed_token(token).term
    except UnexpectedToken as error:
        raise _explain(previous, token, error.expected) from None


@cache
def _grammar() -> Lark:
    return Lark.open(
        "grammar.lark", __file__, parser="lalr", start="expression", transformer=_Terms()
    )


def _explain(previous: Token | None, token: Token, expected: set[str]) -> Error:
    found = token.written
    if token.type == "NUMBER":
        return token.error(f"{found} is no Boolean constant", "write 0 or 1")
    if token.type == "ROWS":
        remedy = "give it an equation of its own: f(a, b) = Σm(1, 2)"
        return token.error("a list of rows cannot be part of an expression", remedy)
    if token.type == "EQUALS":
        remedy = "separate equations with ';'; to compare two sides, use <->"
        return token.error("an equation has only one '='", remedy)
    if previous is None:
        remedy = "put one there; a line continues only if it ends with the operator"
        return token.error(f"an operand is missing before '{found}'", remedy)
    if previous.type not in ENDS_OPERAND and "NAME" in expected:
        problem = f"an operand is missing after '{previous.written}'"
        return token.error(problem, "put a name, 0, 1 or a bracket there")
    if token.type in ("$END", "CLOSE") and "COLON" in expected:
        return token.error("a '?' lacks its ':'", "write condition ? a : b")
    remedy = {
        "COMMA": "commas separate a function's arguments; separate equations with ';'",
        "COLON": "write condition ? a : b, or a list such as inputs: a, b",
    }.get(token.type, "remove it")
    return token.error(f"'{found}' is out of place", remedy)


class _Terms(Transformer[Token, Operand]):
    """Each method builds one rule of the grammar, as soon as it is recognised."""

    def name(self, tokens: list[Token]) -> Operand:
        name, last = tokens[0], tokens[-1]
        symbol = Symbol(str(name))
        if last is name or last == "0":
            return Operand(symbol, name, last)
        return Operand(term(Delay, symbol, Integer(int(last))), name, last)

    def constant(self, tokens: list[Token]) -> Operand:
        (token,) = tokens
        return Operand(true if token.type == "TRUE" else false, token, token)

    def prime(self, children: list[Any]) -> Operand:
        operand, sign = children
        return Operand(term(Not, operand.term), operand.first, sign)

    def negation(self, children: list[Any]) -> Operand:
        sign, operand = children
        return Operand(term(Not, operand.term), sign, operand.last)

    def brackets(self, children: list[Any]) -> Operand:
        left, inner, right = children
        return Operand(inner.term, left, right)

    def call(self, children: list[Any]) -> Operand:
        function, _, items, right = children
        arguments = [item.term if isinstance(item, Operand) else item for item in items[::2]]
        return Operand(call(function, arguments), function, right)

    def start_list(self, items: list[Any]) -> list[Any]:
        return items

    def extend_list(self, children: list[Any]) -> list[Any]:
        children[0] += children[1:]
        return children[0]

    def chain(self, children: list[Any]) -> Operand:
        items = self.extend_list(children)
        return Operand(group(items[::2], items[1::2]), items[0].first, items[-1].last)

    def conditional(self, children: list[Any]) -> Operand:
        parts = children[::2]
        return Operand(term(ITE, *(part.term for part in parts)), parts[0].first, parts[-1].last)
