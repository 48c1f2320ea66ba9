"""From a file or a DataFrame to a header and rows of cells."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.files import decode, read_bytes
from mpcompile.formats.tables.columns import with_header
from mpcompile.formats.tables.header import find_header, is_ignored
from mpcompile.formats.tables.sheet import Cells
from mpcompile.formats.tables.splitting import Row, free_text_rows, text_rows
from mpcompile.formats.tables.words import RULE, IsValue, filled, is_number, tidy
from mpcompile.formats.tables.workbook import WORKBOOK_SUFFIXES, workbook_rows

MAX_CELLS = 250_000_000

# A word, and no rows that an open quote has swallowed.
_PROSE = re.compile(r"(?i)(?!.*\b[01tf][,;\t] ?[01tf]\b).*?\b(?!true|false)[^\W\d]{2}")


def read_cells(path: Path, is_value: IsValue = is_number) -> Cells:
    """Read a table of any kind, without its titles, comments, rulers and separator columns."""
    return parse_cells(read_bytes(path), str(path), is_value)


def read_rows(path: Path) -> list[list[str]]:
    """Read every row of a CSV, TSV or workbook, for a sheet that holds free text."""
    data, origin = read_bytes(path), str(path)
    is_workbook = origin.lower().endswith(WORKBOOK_SUFFIXES)
    rows = workbook_rows(data, origin) if is_workbook else free_text_rows(decode(data), origin)
    return [[*map(tidy, row)] for _, row in rows]


def parse_cells(data: bytes, origin: str, is_value: IsValue) -> Cells:
    is_workbook = origin.lower().endswith(WORKBOOK_SUFFIXES)
    rows = iter(
        workbook_rows(data, origin) if is_workbook else text_rows(decode(data), origin, is_value)
    )
    header, first_rows = find_header(rows, is_value)
    if not first_rows:
        raise Error(
            f"{origin} holds no rows of values{' on its first sheet' * is_workbook}; "
            "a table is a header such as x1,x2,y and then rows such as 0,1,1 or F,T,T"
        )
    cells = _gather(chain(first_rows, rows), origin, "row" if is_workbook else "line")
    titles = header[1] if header else []
    return with_header(_without_remarks(cells, titles, is_value), titles)


def frame_cells(frame: Any) -> Cells:
    """Read a pandas DataFrame. Columns that are merely numbered count as having no header."""
    if frame.empty:
        raise Error("the DataFrame is empty; a table needs a row for each case")
    words, codes = [""], np.empty(frame.shape, np.int32)
    for j, (_, column) in enumerate(frame.items()):
        indices, values = column.factorize()
        codes[:, j] = np.where(indices < 0, 0, indices + len(words))
        words += [tidy(str(value)) for value in values]
    is_numbered = list(frame.columns) == list(range(frame.shape[1]))
    header = [] if is_numbered else [str(name) for name in frame.columns]
    return Cells("the DataFrame", header, words, codes, np.asarray(frame.index), unit="row")


def _gather(rows: Iterable[Row], origin: str, unit: str) -> Cells:
    index: defaultdict[str, int] = defaultdict(count().__next__)
    flat, lengths, lines, width = array("i"), array("i"), array("i"), 0
    empty, code = index[""], index.__getitem__
    for number, row in rows:
        if row:
            flat.fromlist([*map(code, row)])
            lengths.append(len(row))
            lines.append(number)
            width = max(width, len(row))
            if width * len(lines) > MAX_CELLS:
                raise LimitError(f"{origin} has more than the limit of {MAX_CELLS:,} cells")
    distinct: defaultdict[str, int] = defaultdict(count().__next__)
    tidied = np.array([distinct[tidy(word)] for word in index], np.min_scalar_type(len(index)))
    codes = np.full((len(lines), width), empty, tidied.dtype)
    codes[np.arange(width) < np.array(lengths)[:, None]] = tidied[np.frombuffer(flat, np.intc)]
    return Cells(origin, [], list(distinct), codes, np.array(lines), unit=unit)


def _without_remarks(cells: Cells, header: list[str], is_value: IsValue) -> Cells:
    """Drop empty rows, comments, rulers, copies of the header, and notes below the last values."""
    titles = filled(header)
    signs = {word for word in titles if not is_value(word)}
    has_value = cells.rows_with(lambda word: is_value(word) and not RULE.fullmatch(word))
    in_doubt = ~has_value | cells.rows_with(lambda word: word in signs or word.startswith("#"))
    last = np.flatnonzero(has_value).max(initial=0)
    keep = cells.rows_with(bool)
    for i in np.flatnonzero(keep & in_doubt):
        row = filled([cells.words[code] for code in cells.codes[i]])
        is_note = i > last and _PROSE.match(" ".join(row))
        is_rule = has_value[last] and all(map(RULE.fullmatch, row))
        keep[i] = not (is_note or is_rule or is_ignored(row) or row == titles)
    return replace(cells, codes=cells.codes[keep], lines=cells.lines[keep])
