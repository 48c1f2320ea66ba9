"""The text being read, its tokens, and errors that point at them."""

import unicodedata
from collections.abc import Callable

from mpcompile.errors import Error, LimitError, error_at

MAX_CHARACTERS = 20_000_000
_MAX_QUOTED = 60


class Text:
    def __init__(self, content: str, origin: str = "") -> None:
        if len(content) > MAX_CHARACTERS:
            raise LimitError(
                f"{origin or 'the text'} is past the limit of {MAX_CHARACTERS:,} characters "
                "for equations; give logic of this size as a netlist"
            )
        self.content = unicodedata.normalize("NFC", "\n".join(content.splitlines()))
        self.origin = origin

    def token(self, kind: str, value: str, start: int, stop: int) -> "Token":
        token = Token(value)
        token.type, token.text, token.start, token.stop = kind, self, start, stop
        return token


class Token(str):
    """What a piece of text says, such as a name in its one spelling, and where it stands."""

    __slots__ = ("start", "stop", "text", "type")

    type: str  # a terminal of grammar.lark, or a key of the spellings
    text: Text
    start: int
    stop: int

    @property
    def written(self) -> str:
        """The token as it was typed, cut short if it is long."""
        typed = self.text.content[self.start : self.stop]
        return typed if len(typed) <= _MAX_QUOTED else typed[: _MAX_QUOTED - 3] + "..."

    def standing_for(self, kind: str, value: str = "") -> "Token":
        """Return another token in the same place."""
        return self.text.token(kind, value, self.start, self.stop)

    def through(self, last: "Token") -> "Token":
        """Return a token that reaches from here to the end of `last`."""
        return self.text.token(self.type, self, self.start, last.stop)

    def error(self, problem: str, remedy: str = "", kind: Callable[[str], Error] = Error) -> Error:
        content, origin = self.text.content, self.text.origin
        first = content.rfind("\n", 0, self.start) + 1
        line = content[first:].partition("\n")[0]
        if origin or "\n" in content:
            number = content.count("\n", 0, first) + 1
            problem = f"{origin}{origin and ', '}line {number}: {problem}"
        return kind(str(error_at(problem, line, self.start - first, self.stop - first, remedy)))
