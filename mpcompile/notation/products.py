"""Is AB a product or a name? Operands side by side, and runs of letters."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from lark import Token

from mpcompile.errors import Error
from mpcompile.model.names import listed
from mpcompile.notation.calls import FUNCTIONS
from mpcompile.notation.names import ITEM, LETTER, without_subscripts
from mpcompile.notation.spellings import ENDS_OPERAND, LEVELS, STARTS_OPERAND
from mpcompile.notation.statements import Outline
from mpcompile.notation.text import Text, token_at

_AND_SIGNS = {"·", "⋅", "∙", "•", "*", "∗", ".", r"\cdot"}
_SUM_SIGNS = {"+", "⊕", r"\oplus"}
_UNDERSCORED_ITEMS = re.compile(rf"({LETTER}_?[0-9]+)+{LETTER}?")
_DECLARE = "declare the inputs, as in f(a, b, c) = ..."


class Products:
    """What one text, taken whole, means by letters and operands that stand side by side."""

    def __init__(self, text: Text, outline: Outline) -> None:
        self._text = text
        self._outline = outline
        self._declared = "inputs" in outline.lists
        self._known = {name.value for name, _ in outline.statements if name is not None}
        self._known.update(name.value for name in outline.lists.get("inputs", ()))
        self._tokens = [token for _, body in outline.statements for token in body]
        kinds = {token.type for token in self._tokens}
        operators = {t.lower() for t in self._tokens if t.type in LEVELS or t.type == "NOT"}
        self._has_and_sign = bool(operators & _AND_SIGNS)
        self._allowed = bool(operators & _SUM_SIGNS or kinds & {"PRIME", "BAR"} or self._declared)
        self._engineering = not (
            kinds & {"FUNCTION", "QUESTION"}
            or any(t.type in LEVELS and t not in _AND_SIGNS | _SUM_SIGNS for t in self._tokens)
            or "not" in operators
            or ("DELAY" in kinds and not self._allowed)
        )

    def spelled_out(self, body: list[Token]) -> list[Token]:
        """Return `body` with its products split into names, and an AND between each two factors."""
        for i, (left, right) in enumerate(pairwise(body)):
            if left.type in ENDS_OPERAND and right.type in STARTS_OPERAND:
                self._check_neighbours(left, right, body[i + 2 : i + 4])
        if not self._engineering:
            return body
        tokens: list[Token] = []
        for token in body:
            for factor in self._factors(token) if token.type == "NAME" else [token]:
                if tokens and tokens[-1].type in ENDS_OPERAND and factor.type in STARTS_OPERAND:
                    tokens.append(token_at(factor, "AND", "·"))
                tokens.append(factor)
        return tokens

    def _check_neighbours(self, left: Token, right: Token, after: list[Token]) -> None:
        text, touching = self._text, left.end_pos == right.start_pos
        is_v = right.type == "NAME" and (right == "v" or (right == "V" and not touching))
        if is_v and after and after[0].type in STARTS_OPERAND:
            remedy = f"write 'or' for OR, or put an AND sign on each side of {right}"
            raise text.error(f"this '{right}' could be a name or OR", right, remedy)
        if touching and left.type in ("PRIME", "CLOSE") and text[right][0] in "_01":
            raise text.error("a subscript belongs straight after its letter", right, "write x1'")
        if left.type == "NAME" and right == "(":
            is_defined = left in self._outline.with_arguments
            if is_defined and after[1].type in ("CLOSE", "COMMA"):
                raise text.error(f"'{left}' cannot be called", left, f"write {left} alone")
            if not (self._engineering and self._allowed) or after[1].type == "COMMA":
                remedy = f"put an operator after it, or call one of {', '.join(FUNCTIONS)}"
                raise text.error(f"there is no function '{text[left]}'", left, remedy)
        if not (self._engineering and self._allowed):
            problem = f"an operator is missing between '{text[left]}' and '{text[right]}'"
            remedy = "put one there, such as 'and'; to join words into a name, use _"
            raise text.error(problem, token_at(left, "", "", right), remedy)

    def _factors(self, token: Token) -> Iterator[Token]:
        for name in self._split(token):
            yield token_at(token, "NAME", name)

    def _split(self, token: Token) -> list[str]:
        """Apply the first of the manual's four rules that fits."""
        run, bracket, _ = token.partition("[")
        if token in self._known or sum(map(str.isalpha, run)) < 2:
            return [token.value]
        if self._declared:
            return self._split_into_known(token)
        plain = "_" not in run or _UNDERSCORED_ITEMS.fullmatch(run)
        items = ITEM.findall(bare := without_subscripts(run))
        if plain and "".join(items) == bare and self._is_product(items):
            if self._has_and_sign or not self._allowed or bracket:
                raise self._ambiguous(token, items)
            return items
        is_capitalised = run[0].isupper() and run[1:].islower()
        is_uncased = any(c.isalpha() and c.lower() == c.upper() for c in run)
        if is_capitalised or is_uncased or "_" in run or self._spells_every_and:
            return [token.value]
        raise self._ambiguous(token, items)

    def _is_product(self, items: list[str]) -> bool:
        return all(i.isupper() or len(i) > 1 for i in items) or self._lone_names.issuperset(items)

    @cached_property
    def _lone_names(self) -> set[str]:
        return {token.value for token in self._tokens if token.type == "NAME"} | self._known

    @cached_property
    def _spells_every_and(self) -> bool:
        return self._has_and_sign and not any(
            left.type in ENDS_OPERAND and right.type in STARTS_OPERAND
            for _, body in self._outline.statements
            for left, right in pairwise(body)
        )

    @cached_property
    def _known_lengths(self) -> list[int]:
        return sorted({len(name) for name in self._known if name})

    def _split_into_known(self, token: Token) -> list[str]:
        for run in (token.value, without_subscripts(token)):
            # For each place in the run, where the names that end there start; twice if in two ways.
            starts: list[list[int]] = [[0], *([] for _ in run)]
            for start in range(len(run)):
                for stop in (start + n for n in self._known_lengths if start + n <= len(run)):
                    if run[start:stop] in self._known and not run[start].isdigit():
                        starts[stop] += [start] * len(starts[start][:2])
            if len(starts[-1]) > 1:
                problem = f"'{self._text[token]}' splits into names in more than one way"
                raise self._text.error(problem, token, "put spaces between the factors")
            if starts[-1]:
                cuts = [len(run)]
                while cuts[-1]:
                    cuts.append(starts[cuts[-1]][0])
                return [run[start:stop] for start, stop in pairwise(reversed(cuts))]
        problem = f"'{self._text[token]}' is neither a declared input nor a product of them"
        raise self._text.error(problem, token, f"use only {listed(self._outline.lists['inputs'])}")

    def _ambiguous(self, token: Token, items: list[str]) -> Error:
        run = self._text[token]
        remedy = f"write {'*'.join(items[:30])} for the product, or {_DECLARE}"
        return self._text.error(f"'{run}' could be one name or a product", token, remedy)
