"""Is AB a product or a name? Operands side by side, and runs of letters."""

import re
from functools import cached_property
from itertools import pairwise

from mpcompile.errors import Error
from mpcompile.model.names import listed
from mpcompile.notation.calls import FUNCTIONS
from mpcompile.notation.names import ITEM, LETTER, without_subscripts
from mpcompile.notation.spellings import ENDS_OPERAND, LEVELS, STARTS_OPERAND
from mpcompile.notation.statements import Outline
from mpcompile.notation.text import Token

_AND_SIGNS = {"·", "⋅", "∙", "•", "*", "∗", ".", r"\cdot"}
_SUM_SIGNS = {"+", "⊕", r"\oplus"}
_SUBSCRIPT = re.compile(rf"(?<!{LETTER}|_){LETTER}_[0-9]")  # as in x_1, but not IN_1


class Products:
    """What one text, taken whole, means by letters and operands that stand side by side."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._declared = "inputs" in outline.lists
        self._known: set[str] = {name for name, _ in outline.statements if name is not None}
        self._known.update(outline.lists.get("inputs", ()))
        self._tokens = [token for _, body in outline.statements for token in body]
        kinds = {token.type for token in self._tokens}
        operators = {t.lower() for t in self._tokens if t.type in LEVELS or t.type == "NOT"}
        self._has_and_sign = bool(operators & _AND_SIGNS)
        # Whether operands may stand side by side, if this is engineering notation.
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
            for factor in self._factors(token):
                if tokens and tokens[-1].type in ENDS_OPERAND and factor.type in STARTS_OPERAND:
                    tokens.append(factor.standing_for("AND", "·"))
                tokens.append(factor)
        return tokens

    def _check_neighbours(self, left: Token, right: Token, after: list[Token]) -> None:
        touching = left.stop == right.start
        is_v = right.type == "NAME" and (right == "v" or (right == "V" and not touching))
        if is_v and after and after[0].type in STARTS_OPERAND:
            remedy = f"write 'or' for OR, or put an AND sign on each side of {right}"
            raise right.error(f"this '{right}' could be a name or OR", remedy)
        if touching and left.type in ("PRIME", "CLOSE") and right.written[0] in "_01":
            raise right.error("a subscript belongs straight after its letter", "write x1'")
        if left.type == "NAME" and right.type == "OPEN" and right == "(":
            if left in self._outline.with_arguments and after[-1].type in ("CLOSE", "COMMA"):
                raise left.error(f"'{left}' cannot be called", f"write {left} alone")
            if not (self._engineering and self._allowed) or after[-1].type == "COMMA":
                remedy = f"put an operator after it, or call one of {', '.join(FUNCTIONS)}"
                if after[0] == "t":
                    remedy = "with no delay such as x(t-1) in the text, leave out every (t)"
                raise left.error(f"there is no function '{left.written}'", remedy)
        if not (self._engineering and self._allowed):
            problem = f"an operator is missing between '{left.written}' and '{right.written}'"
            remedy = "put one there, such as 'and'; to join words into a name, use _"
            raise left.through(right).error(problem, remedy)

    def _factors(self, token: Token) -> list[Token]:
        if token.type != "NAME":
            return [token]
        return [token.standing_for("NAME", name) for name in self._split(token)]

    def _split(self, token: Token) -> list[str]:
        """Apply the first of the manual's four rules that fits."""
        run, bracket, _ = token.partition("[")
        if token in self._known or sum(map(str.isalpha, run)) < 2:
            return [token]
        if self._declared:
            return self._split_into_known(token)
        plain = run.count("_") == len(_SUBSCRIPT.findall(run))
        items = ITEM.findall(bare := without_subscripts(run))
        if plain and "".join(items) == bare and self._is_product(items):
            if self._has_and_sign or not self._allowed or bracket:
                raise self._ambiguous(token, items)
            return items
        is_capitalised = run[0].isupper() and run[1:].islower()
        is_uncased = any(c.isalpha() and c.lower() == c.upper() for c in run)
        if is_capitalised or is_uncased or "_" in run or self._spells_every_and:
            return [token]
        raise self._ambiguous(token, items)

    def _is_product(self, items: list[str]) -> bool:
        return all(i.isupper() or len(i) > 1 for i in items) or self._lone_names.issuperset(items)

    @cached_property
    def _lone_names(self) -> set[str]:
        return {token for token in self._tokens if token.type == "NAME"} | self._known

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
        for run in (token, without_subscripts(token)):
            # For each place in the run, where the names that end there start; twice if in two ways.
            starts: list[list[int]] = [[0], *([] for _ in run)]
            for start in range(len(run)):
                for stop in (start + n for n in self._known_lengths if start + n <= len(run)):
                    if run[start:stop] in self._known and not run[start].isdigit():
                        starts[stop] += [start] * len(starts[start][:2])
            if len(starts[-1]) > 1:
                problem = f"'{token.written}' splits into names in more than one way"
                raise token.error(problem, "put spaces between the factors")
            if starts[-1]:
                cuts = [len(run)]
                while cuts[-1]:
                    cuts.append(starts[cuts[-1]][0])
                return [run[start:stop] for start, stop in pairwise(reversed(cuts))]
        problem = f"'{token.written}' is neither a declared input nor a product of them"
        raise token.error(problem, f"use only {listed(self._outline.lists['inputs'])}")

    def _ambiguous(self, token: Token, items: list[str]) -> Error:
        run = token.written
        remedy = (
            f"declare the inputs: f({run}, ...) = ... for the name, "
            f"or f({', '.join(items[:8])}, ...) = ... for the product\n"
            f"  or write the operators as words: {run} is then a name, and the product is "
            f"{' and '.join(items[:8])}"
        )
        return token.error(f"'{run}' could be one name or a product", remedy)
