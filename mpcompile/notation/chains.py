"""Grouping a chain of binary operators, and refusing those on which conventions disagree."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sympy import Basic, Implies, Nand, Nor, Not

from mpcompile.errors import Error
from mpcompile.notation.spellings import LEVELS
from mpcompile.notation.terms import AllEqual, AllOf, AnyOf, Parity, term
from mpcompile.notation.text import Token

_TERMS = {"AND": AllOf, "ANDNOT": AllOf, "NAND": Nand, "NOR": Nor, "OR": AnyOf}
_TERMS |= {"XOR": Parity, "XNOR": Parity, "IFF": AllEqual, "UNEQUAL": Parity}

# C and Python bind these more tightly than logic does.
_LONERS = ("==", "!=", ">>")
_CLASHES = [("&&", "^"), ("||", "^"), ("&&", "|"), ("and", "|"), ("and", "^")]


class Operand(NamedTuple):
    term: Basic
    first: Token
    last: Token


def group(operands: Sequence[Operand], operators: Sequence[Token]) -> Basic:
    """Return the term for `operands` with `operators` between them."""
    chain = _Chain(operands, operators)
    for i, operator in enumerate(operators):
        if operator in _LONERS and len(operators) > 1:
            raise chain.two_readings(*((i - 1, i) if i else (0, 1)))
        first = operands[i].first
        if first.type == "NOT" and first.lower() == "not" and operator in ("&", "|", "^"):
            a = first.through(operands[i].last).written[3:].strip()
            b = operands[i + 1].first.through(operands[i + 1].last).written
            remedy = f"write (not {a}) {operator} {b}, or not ({a} {operator} {b})"
            raise first.error(f"'not {a} {operator} {b}' has two readings", remedy)
    return chain.term(0, len(operators))


class _Chain(NamedTuple):
    """Operator i stands between operands i and i + 1."""

    operands: Sequence[Operand]
    operators: Sequence[Token]

    def term(self, first: int, last: int) -> Basic:
        """Cut operands `first` to `last` at their loosest operators; there are five levels."""
        if first == last:
            return self.operands[first].term
        level = max(LEVELS[operator.type] for operator in self.operators[first:last])
        cuts = [i for i in range(first, last) if LEVELS[self.operators[i].type] == level]
        if last - first > 1:
            self._check(first, last, level, cuts)
        parts = [self.term(a + 1, b) for a, b in pairwise([first - 1, *cuts, last])]
        kinds = [self.operators[i].type for i in cuts]
        if kinds[0] == "IMPLIES":
            while len(parts) > 1:
                parts[-2:] = [term(Implies, *parts[-2:])]
            return parts[0]
        for i, kind in enumerate(kinds, 1):
            if kind == "ANDNOT":
                parts[i] = term(Not, parts[i])
        whole = term(_TERMS[kinds[0]], *parts)
        return term(Not, whole) if "XNOR" in kinds else whole

    def _check(self, first: int, last: int, level: int, cuts: list[int]) -> None:
        single = [i for i in cuts if level == 6 or self.operators[i].type == "XNOR"]
        if len(single) > 1:
            raise self.two_readings(*single[:2])
        if level <= LEVELS["OR"]:
            for i in range(first, last):
                if self.operators[i].type in ("NAND", "NOR"):
                    raise self.two_readings(*((i - 1, i) if i > first else (i, i + 1)))
            places = {self.operators[i].lower(): i for i in range(first, last)}
            for one, other in _CLASHES:
                if one in places and other in places:
                    raise self.two_readings(*sorted([places[one], places[other]]))

    def _written(self, first: int, last: int) -> str:
        span = self.operands[first].first.through(self.operands[last].last)
        return " ".join(span.written.split())

    def two_readings(self, i: int, j: int) -> Error:
        a, b, c = self._written(i, i), self._written(i + 1, j), self._written(j + 1, j + 1)
        p, q = self.operators[i], self.operators[j]
        other = f"{a} {p} ({b} {q} {c})"
        if p.type == q.type and p.type in ("NAND", "NOR"):
            word = p.type[1:].lower()
            other = f"not ({a} {word} {b} {word} {c})"
        elif p.type == q.type and p.type in ("IFF", "XNOR"):
            other = f"Equivalent({a}, {b}, {c})"
        remedy = f"write ({a} {p} {b}) {q} {c}, or {other}"
        return q.error(f"'{self._written(i, j + 1)}' has two readings", remedy)
