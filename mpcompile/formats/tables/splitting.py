"""Cutting the lines of a text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice

from mpcompile.errors import Error
from mpcompile.formats.tables.latex import is_latex, latex_rows
from mpcompile.formats.tables.words import COMMENT, IsValue, filled, tidy

Row = tuple[int, list[str]]  # a line number, and the cells on that line
_Split = Callable[[Iterable[str]], Iterator[Row]]

_DELIMITERS = ",;\t"
_SAMPLE_LINES, _SAMPLE_WIDTH = 1000, 5000
# Plain text as it is printed here. With one input or none, its bar could pass for Markdown.
_ONE_BAR = re.compile(r".+\n[ 01]*\|[ 01-]+\n")
_UP_TO_OPEN_QUOTE = re.compile(
    r"""((?:[^"]+ | "(?:[^"]+|"")*+"(?=[ ]*(?:[,;\t\n]|\Z))  # text, and cells in quotes
           | (?<=[^,;\t\n])(?<![,;\t\n][ ])")*+)               # a quote inside a cell
        ("|\Z)""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"\s*[-+−]?[0-9]+,[0-9]+([eE][-+]?[0-9]+)?\s*")


def text_rows(text: str, origin: str, is_value: IsValue) -> Iterator[Row]:
    """Cut `text` in the way that finds the most values."""
    if is_latex(text):
        return latex_rows(text)
    split, _ = _best_split(text, is_value)
    return _numbered(split, _lines(text), origin)


def free_text_rows(text: str, origin: str) -> Iterator[Row]:
    """Cut rows that need hold no values, at the delimiter that gives most of them one width.

    There are no comments, and a quote that is left open spoils only its own line.
    """
    sample = _sample(text)

    def evenness(split: _Split) -> tuple[int, int]:
        widths = Counter(len(row) for line in sample for _, row in split([line]))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    split = max((partial(_delimited, delimiter) for delimiter in _DELIMITERS), key=evenness)
    closed = _UP_TO_OPEN_QUOTE.sub(lambda found: found[1] + "“" * len(found[2]), text)
    return _numbered(split, io.StringIO(closed), origin)


def holds_table(text: str, is_value: IsValue) -> bool:
    """Whether some line is a row of two or more values."""
    _, rows = _best_split(text, is_value)
    return (
        is_latex(text)
        or bool(_ONE_BAR.match(text))
        or any(len(row) > 1 and all(map(is_value, row)) for row in rows)
    )


def _best_split(text: str, is_value: IsValue) -> tuple[_Split, list[list[str]]]:
    """Return the way to cut, and the first rows that it finds to be mostly values."""
    sample = _sample(text)
    sample = sample[1:] or sample  # a header's names could only mislead
    tidied, is_value = cache(tidy), cache(is_value)

    def value_rows(split: _Split) -> list[list[str]]:
        rows = (filled([*map(tidied, row)]) for line in sample for _, row in split([line]))
        return [row for row in rows if 2 * sum(map(is_value, row)) > len(row)]

    widths = Counter(map(len, value_rows(partial(_spaced, 0))))
    splits: list[_Split] = [partial(_delimited, delimiter) for delimiter in _DELIMITERS]
    splits += [_barred, partial(_spaced, max(widths, key=widths.__getitem__, default=0))]
    if _ONE_BAR.match(text):
        splits = splits[-1:]
    found = [(split, value_rows(split)) for split in splits]
    return max(found, key=lambda way: sum(map(is_value, chain.from_iterable(way[1]))))


def _sample(text: str) -> list[str]:
    return [line[:_SAMPLE_WIDTH] for line in islice(filter(str.strip, _lines(text)), _SAMPLE_LINES)]


def _lines(text: str) -> Iterator[str]:
    """Yield each line, or nothing in place of a comment."""
    lines = re.finditer(rf"(?m)^(?:[ \t]*{COMMENT.pattern}.*|(.*\n?))", text.replace("│", "|"))
    return (line[1] or "" for line in lines)


def _numbered(split: _Split, lines: Iterable[str], origin: str) -> Iterator[Row]:
    try:
        yield from split(lines)
    except csv.Error as error:
        raise Error(f"{origin} is no table ({error}); is a quote left open?") from None


def _delimited(delimiter: str, lines: Iterable[str]) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        if delimiter != "," and "," in "".join(row):
            row = [c.replace(",", ".") if _DECIMAL_COMMA.fullmatch(c) else c for c in row]
        yield reader.line_num, row


def _barred(lines: Iterable[str]) -> Iterator[Row]:
    """A Markdown table. Lines with no bar are the prose around it."""
    for number, line in enumerate(lines, 1):
        if "|" not in line:
            continue
        line = line.strip().removeprefix("|")
        if "\\" in line or "*" in line or "`" in line:
            yield number, [_plain(cell) for cell in re.findall(r"((?:\\.|[^|])*+)\|?", line)]
        else:
            yield number, line.split("|")


def _plain(cell: str) -> str:
    """Take off emphasis and escapes."""
    if styled := re.fullmatch(r"(\*\*|\*|`)(.+)\1", cell.strip()):
        cell = styled[2]
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", cell)


def _spaced(width: int, lines: Iterable[str]) -> Iterator[Row]:
    """Columns apart by spaces. Names may hold single spaces if that makes `width` of them."""
    for number, line in enumerate(lines, 1):
        if '"' in line:
            row = re.findall(r'"(?:\\.|[^"\\])*+"|\||[^\s|]+', line)
        else:
            row = line.replace("|", " | ").split()
        if len(row) - row.count("|") > width > 0:
            wide = re.split(r"\s\s+|\t", line.replace("|", "  |  ").strip())
            row = wide if len(filled(wide)) == width else row
        yield number, row
