"""The text of a file, for readers that work line by line and point at what is wrong."""

import re
from collections.abc import Iterator

from mpcompile.errors import Error, error_at


class Lines:
    """Lines are numbered from 1."""

    def __init__(self, text: str, origin: str) -> None:
        self.text, self.origin = text, origin
        self._lines = text.split("\n")

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return enumerate(self._lines, 1)

    def statements(self) -> Iterator[tuple[int, str]]:
        """Yield the lines that are not empty, without `#` comments and outer spaces."""
        for number, line in self:
            if statement := line.partition("#")[0].strip():
                yield number, statement

    def error(
        self, number: int, problem: str, culprit: str | slice = "", remedy: str = ""
    ) -> Error:
        """Return an error that quotes a line, and points at `culprit` or else at all of it."""
        if not 0 < number <= len(self._lines):
            return self.refusal(problem, remedy)
        line = self._lines[number - 1]
        if isinstance(culprit, str):
            word = culprit and re.search(rf"(?<!\w){re.escape(culprit[:200])}(?!\w)", line)
            culprit = slice(*word.span()) if word else slice(len(line) - len(line.lstrip()), None)
        start, stop, _ = culprit.indices(len(line))
        return error_at(f"{self.origin}, line {number}: {problem}", line, start, stop, remedy)

    def refusal(self, problem: str, remedy: str = "") -> Error:
        """Return an error about the file as a whole."""
        return Error(f"{self.origin}: {problem}" + (f"\n  {remedy}" if remedy else ""))


def quoted(word: str) -> str:
    """Quote a word from a file for a message, cut short if it is long."""
    return repr(word if len(word) <= 60 else word[:57] + "...")
