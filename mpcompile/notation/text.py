"""The text being read, and errors that point into it."""

import unicodedata

from lark import Token

from mpcompile.errors import Error, LimitError, error_at

MAX_CHARACTERS = 20_000_000


class Text:
    def __init__(self, content: str, origin: str = "") -> None:
        if len(content) > MAX_CHARACTERS:
            raise LimitError(
                f"{origin or 'the text'} is past the limit of {MAX_CHARACTERS:,} characters "
                "for equations; give logic of this size as a netlist"
            )
        self.content = unicodedata.normalize("NFC", "\n".join(content.splitlines()))
        self.origin = origin

    def __getitem__(self, token: Token) -> str:
        """Return `token` as it was written, cut short if it is long."""
        written = self.content[token.start_pos : token.end_pos]
        return written if len(written) <= 60 else written[:57] + "..."

    def error(
        self, problem: str, token: Token, remedy: str = "", kind: type[Error] = Error
    ) -> Error:
        start, stop = token.start_pos or 0, token.end_pos or 0
        first = self.content.rfind("\n", 0, start) + 1
        line = self.content[first:].partition("\n")[0]
        number = self.content.count("\n", 0, first) + 1
        if self.origin or "\n" in self.content:
            problem = f"{self.origin}{self.origin and ', '}line {number}: {problem}"
        return kind(*error_at(problem, line, start - first, stop - first, remedy).args)


def token_at(place: Token, kind: str, value: str, last: Token | None = None) -> Token:
    """Return a new token that points where `place` does, or from there to `last`."""
    end = (place if last is None else last).end_pos
    return Token(kind, value, place.start_pos, None, None, None, None, end)
