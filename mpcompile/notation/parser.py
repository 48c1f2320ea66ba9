"""Parsing the right side of an equation into a sympy object."""

from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken, v_args
from sympy import ITE, Basic, Integer, Not, Symbol, false, true

from mpcompile.errors import Error
from mpcompile.notation.calls import call
from mpcompile.notation.chains import Operand, group
from mpcompile.notation.spellings import ENDS_OPERAND, LEVELS
from mpcompile.notation.terms import Delay, term
from mpcompile.notation.text import Text, token_at


class Parser(Transformer[Token, Operand]):
    """Each method below builds one rule of grammar.lark, as soon as it is recognised."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._symbol = cache(Symbol)
        self._lark = Lark.open(
            "grammar.lark", __file__, parser="lalr", start="expression", transformer=self
        )

    def parse(self, body: list[Token]) -> Basic:
        parser = self._lark.parse_interactive()
        previous = None
        try:
            for token in body:
                kind = _TERMINALS.get(token.type)
                parser.feed_token(token if kind is None else token_at(token, kind, token))
                previous = token
            token = token_at(body[-1], "$END", "")
            return parser.feed_token(token).term
        except UnexpectedToken as error:
            raise self._explain(previous, token, error.expected) from None

    def _explain(self, previous: Token | None, token: Token, expected: set[str]) -> Error:
        text = self._text
        found = text[token]
        if token.type == "NUMBER":
            return text.error(f"{found} is no Boolean constant", token, "write 0 or 1")
        if token.type == "ROWS":
            remedy = "give it an equation of its own: f(a, b) = Σm(1, 2)"
            return text.error("a list of rows cannot be part of an expression", token, remedy)
        if token.type == "EQUALS":
            remedy = "separate equations with ';'; to compare two sides, use <->"
            return text.error("an equation has only one '='", token, remedy)
        if previous is None:
            remedy = "put one there; a line continues only if it ends with the operator"
            return text.error(f"an operand is missing before '{found}'", token, remedy)
        if previous.type not in ENDS_OPERAND and "NAME" in expected:
            problem = f"an operand is missing after '{text[previous]}'"
            return text.error(problem, token, "put a name, 0, 1 or a bracket there")
        if token.type in ("$END", "CLOSE") and "COLON" in expected:
            return text.error("a '?' lacks its ':'", token, "write condition ? a : b")
        remedy = {
            "COMMA": "commas separate a function's arguments; separate equations with ';'",
            "COLON": "write condition ? a : b, or a list such as inputs: a, b",
        }.get(token.type, "remove it")
        return text.error(f"'{found}' is out of place", token, remedy)

    def name(self, children: list[Token]) -> Operand:
        name, last = children[0], children[-1]
        symbol = self._symbol(str(name))
        if last is name or last == "0":
            return Operand(symbol, name, last)
        return Operand(term(Delay, symbol, Integer(last.value)), name, last)

    @v_args(inline=True)
    def constant(self, token: Token) -> Operand:
        return Operand(true if token.type == "TRUE" else false, token, token)

    @v_args(inline=True)
    def prime(self, operand: Operand, sign: Token) -> Operand:
        return Operand(term(Not, operand.term), operand.first, sign)

    @v_args(inline=True)
    def negation(self, sign: Token, operand: Operand) -> Operand:
        return Operand(term(Not, operand.term), sign, operand.last)

    @v_args(inline=True)
    def brackets(self, left: Token, inner: Operand, right: Token) -> Operand:
        return Operand(inner.term, left, right)

    @v_args(inline=True)
    def call(self, function: Token, _: Token, items: list[Any], right: Token) -> Operand:
        arguments = [item.term if isinstance(item, Operand) else item for item in items[::2]]
        return Operand(call(self._text, function, arguments), function, right)

    def links(self, children: list[Any]) -> list[Any]:
        return children

    arguments = links

    def more(self, children: list[Any]) -> list[Any]:
        children[0] += children[1:]
        return children[0]

    def chain(self, children: list[Any]) -> Operand:
        items = self.more(children)
        operators = [token.value for token in items[1::2]]
        return Operand(group(self._text, items[::2], operators), items[0].first, items[-1].last)

    def conditional(self, children: list[Any]) -> Operand:
        parts = children[::2]
        return Operand(term(ITE, *(part.term for part in parts)), parts[0].first, parts[-1].last)


# The grammar sees one kind for several; the token that it stands for is its value.
_TERMINALS = dict.fromkeys(LEVELS, "OPERATOR") | {"QUOTED": "NAME"}
