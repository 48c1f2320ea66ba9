"""The one way to print rows of cells: as plain text, CSV, TSV, Markdown, LaTeX or HTML."""

import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import filterfalse, repeat, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mpcompile.views.escapes import NUMBER, latex_text, markdown_text, spreadsheet_cell

Rows = Iterable[Sequence[object]] | NDArray[Any]

_CHUNK_BYTES = 1 << 22


class _Form(NamedTuple):
    escape: Callable[[str], str]
    opening: str
    separator: str
    closing: str
    padded: bool = False
    footer: str = ""

    def line(self, cells: Iterable[str]) -> str:
        return (self.opening + self.separator.join(cells) + self.closing).rstrip(" ") + "\n"


_FORMS = {
    ".txt": _Form(str, "", "  ", "", padded=True),
    ".csv": _Form(partial(spreadsheet_cell, separator=","), "", ",", ""),
    ".tsv": _Form(partial(spreadsheet_cell, separator="\t"), "", "\t", ""),
    ".md": _Form(markdown_text, "| ", " | ", " |", padded=True),
    ".tex": _Form(latex_text, "", " & ", r" \\", footer="\\hline\n\\end{tabular}\n"),
    ".html": _Form(html.escape, "<tr><td>", "</td><td>", "</td></tr>", footer="</tbody></table>\n"),
}


class _Column(NamedTuple):
    title: str
    cells: list[str]
    width: int
    numeric: bool


def grid(header: Sequence[str], rows: Rows, form: str = ".txt") -> str:
    """Return the table in the form that a file suffix names, ending in a newline.

    Cells are shown by `str`, and a short row ends in empty cells. Numbers align to the right.
    The fastest rows are a 2-D array of digits or of single characters (dtype S1).
    """
    return "".join(grid_chunks(header, rows, form))


def grid_chunks(header: Sequence[str], rows: Rows, form: str = ".txt") -> Iterator[str]:
    """Yield `grid` piece by piece, so that a long table is never in memory as one text."""
    style = _FORMS[form]
    if (codes := _character_codes(rows)) is not None:
        columns = [_column(title, ["0"], style) for title in header]
        body = _character_lines(codes, columns, style)
    else:
        listed = rows.tolist() if isinstance(rows, np.ndarray) else rows
        texts = [list(map(str, cells)) for cells in zip_longest(header, *listed, fillvalue="")]
        columns = [_column(cells.pop(0), cells, style) for cells in texts]
        body = map(style.line, zip(*(column.cells for column in columns), strict=True))
    yield _heading(columns, form)
    yield from body
    yield style.footer


def _column(title: str, cells: list[str], style: _Form) -> _Column:
    """Return the column escaped, and padded if the form is."""
    words = set(filterfalse(str.isdigit, cells))
    numeric = all(len(word) < 2 or NUMBER.fullmatch(word) for word in words)
    escaped = {word: style.escape(word) for word in words}
    texts = [style.escape(title), *map(escaped.get, cells, cells)]
    width = 0
    if style.padded:
        width, texts = _padded(texts, str.rjust if numeric else str.ljust)
    return _Column(texts[0], texts[1:], width, numeric)


def _padded(texts: list[str], justify: Callable[[str, int], str]) -> tuple[int, list[str]]:
    if all(map(str.isascii, texts)):
        width = max(map(len, texts))
        return width, list(map(justify, texts, repeat(width)))
    from rich.cells import cell_len

    width = max(map(cell_len, texts))
    return width, [justify(text, width + len(text) - cell_len(text)) for text in texts]


def _heading(columns: list[_Column], form: str) -> str:
    titles = [column.title for column in columns]
    line = _FORMS[form].line(titles)
    if form == ".md":
        rules = ("-" * (c.width + 1) + (":" if c.numeric else "-") for c in columns)
        return f"{line}|{'|'.join(rules)}|\n"
    if form == ".tex":
        sides = "".join("r" if column.numeric else "l" for column in columns)
        return f"\\begin{{tabular}}{{{sides}}}\n\\hline\n{line}\\hline\n"
    if form == ".html":
        return f"<table><thead><tr><th>{'</th><th>'.join(titles)}</th></tr></thead><tbody>\n"
    return line


def _character_codes(rows: Rows) -> NDArray[np.uint8] | None:
    """Return the ASCII codes of an array whose every cell is a digit, a letter, '-' or '.'."""
    if not isinstance(rows, np.ndarray) or rows.ndim != 2:
        return None
    if rows.dtype == "S1":
        return rows.view(np.uint8)
    if rows.dtype.kind in "bui" and rows.min(initial=0) >= 0 and rows.max(initial=0) <= 9:
        return rows.astype(np.uint8, copy=False) + np.uint8(ord("0"))
    return None


def _character_lines(
    codes: NDArray[np.uint8], columns: list[_Column], style: _Form
) -> Iterator[str]:
    """All lines are alike but for one character a cell, so fill in copies of one line."""
    line = np.frombuffer(style.line(column.cells[0] for column in columns).encode(), np.uint8)
    slots = np.flatnonzero(line == ord("0"))
    count = max(1, _CHUNK_BYTES // len(line))
    for start in range(0, len(codes), count):
        chunk = codes[start : start + count]
        lines = np.tile(line, (len(chunk), 1))
        lines[:, slots] = chunk
        yield lines.tobytes().decode()
