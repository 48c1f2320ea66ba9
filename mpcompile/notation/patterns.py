"""Patterns over time, after Kleene: a regular expression over 0 and 1, as a circuit with latches.

Each symbol costs one latch and a few gates, as in Floyd and Ullman, "The compilation of regular
expressions into integrated circuits", 1982.
"""

from collections.abc import Generator
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from mpcompile.errors import Error, LimitError
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE

MAX_PATTERN_SIZE = 100_000

_GRAMMAR = r"""
?start: choice "$"?
choice: sequence ("|" sequence)*
sequence: (atom | repeat | anchor)*
repeat: atom REPEAT
anchor: "^"
?atom: SYMBOL -> symbol
     | ("(" | "(?:") choice ")"
SYMBOL: /[01.]|\[(0|1|01|10|0-1)\]/
REPEAT: /([*+?]|\{([0-9]{1,9}|[0-9]{0,9},[0-9]{0,9})\})\??/
%ignore " "
"""


class Pattern(NamedTuple):
    kind: str  # "0", "1", ".", "^", "choice", "sequence" or "plus"
    parts: tuple["Pattern", ...] = ()
    size: int = 1


def _joined(kind: str, parts: list[Pattern], copies: int = 1) -> Pattern:
    size = 1 + copies * sum(part.size for part in parts)
    if size > MAX_PATTERN_SIZE:
        raise LimitError(
            f"the pattern, written out, is past the limit of {MAX_PATTERN_SIZE:,} parts"
        )
    return Pattern(kind, tuple(parts) * copies, size)


class _Patterns(Transformer[Token, Pattern]):
    def symbol(self, children: list[Token]) -> Pattern:
        bits = children[0].strip("[]")
        return Pattern(bits if len(bits) == 1 else ".")

    def anchor(self, _: list[Token]) -> Pattern:
        return Pattern("^")

    def choice(self, parts: list[Pattern]) -> Pattern:
        return parts[0] if len(parts) == 1 else _joined("choice", parts)

    def sequence(self, parts: list[Pattern]) -> Pattern:
        return parts[0] if len(parts) == 1 else _joined("sequence", parts)

    def repeat(self, children: list[Any]) -> Pattern:
        part, sign = children
        counts = {"*": "0,", "+": "1,", "?": "0,1"}.get(sign[0], sign.strip("{}?")).split(",")
        least, empty = int(counts[0] or 0), Pattern("sequence")
        if not counts[-1]:
            more = _joined("plus", [part])
            if not least:
                return _joined("choice", [more, empty])
            return _joined("sequence", [_joined("sequence", [part], least - 1), more])
        if int(counts[-1]) < least:
            raise Error(f"the pattern's {sign} counts backwards")
        optional = _joined("sequence", [_joined("choice", [part, empty])], int(counts[-1]) - least)
        return _joined("sequence", [_joined("sequence", [part], least), optional])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Patterns())


def read_pattern(text: str) -> Pattern:
    try:
        pattern: Any = _parser().parse(text)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise Error("the pattern has a bracket that is never closed") from None
        place = error.pos_in_stream or 0
        raise Error(
            f"{text[place]!r} is out of place at position {place + 1} of the pattern"
        ) from None
    return pattern


class _Match(NamedTuple):
    """Literals that describe one part of a pattern at the present tick."""

    ends: int  # a match of it ends with the present symbol
    empty_before: int  # it matches nothing at all, just before that symbol
    empty_after: int  # and just after


def matcher(builder: CircuitBuilder, pattern: Pattern, stream: int) -> int:
    """Return a literal that is true when `stream` so far ends with a match of `pattern`."""

    @cache
    def delayed(literal: int) -> int:
        if literal == FALSE:
            return FALSE
        builder.connect(latch := builder.latch(), literal)
        return latch

    def build(part: Pattern, may_start: int) -> Generator[tuple[Pattern, int], _Match, _Match]:
        """Yield each inner part in place of a recursive call."""
        if part.kind == "^":
            return _Match(FALSE, delayed(TRUE) ^ 1, FALSE)
        if part.kind == "plus":
            again = FALSE if may_start == TRUE else builder.latch()
            inner = yield part.parts[0], builder.or_(may_start, again)
            if again != FALSE:
                builder.connect(again, inner.ends)
            return inner
        if part.kind == "choice":
            options = []
            for option in part.parts:
                options.append((yield option, may_start))
            return _Match(*map(builder.any_, zip(*options, strict=True)))
        if part.kind == "sequence":
            whole = _Match(FALSE, TRUE, TRUE)
            for step in part.parts:
                skipped = builder.and_(may_start, whole.empty_before)
                last = yield step, builder.or_(skipped, delayed(whole.ends))
                whole = _Match(
                    builder.or_(last.ends, builder.and_(whole.ends, last.empty_after)),
                    builder.and_(whole.empty_before, last.empty_before),
                    builder.and_(whole.empty_after, last.empty_after),
                )
            return whole
        fits = {"1": stream, "0": stream ^ 1, ".": TRUE}[part.kind]
        return _Match(builder.and_(may_start, fits), FALSE, FALSE)

    answer: Any = None
    calls = [build(pattern, TRUE)]
    while calls:
        try:
            calls.append(build(*calls[-1].send(answer)))
            answer = None
        except StopIteration as returned:
            calls.pop()
            answer = returned.value
    return builder.or_(answer.ends, answer.empty_after)
