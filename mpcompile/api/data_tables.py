"""A file or a DataFrame as named columns of numbers and labels."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mpcompile.api.file_kinds import TABLE_SUFFIXES, suffix_by_content
from mpcompile.api.sources import Piped
from mpcompile.errors import Error
from mpcompile.files import decode, read_bytes
from mpcompile.formats.tables.cells import frame_cells, parse_cells
from mpcompile.formats.tables.columns import counts_rows
from mpcompile.formats.tables.reader import read_table
from mpcompile.formats.tables.sheet import Cells
from mpcompile.formats.tables.splitting import Row, free_text_rows, holds_table
from mpcompile.formats.tables.words import MINUS_ONE, IsValue, bit_code, is_number, tidy
from mpcompile.formats.tables.workbook import WORKBOOK_SUFFIXES, workbook_rows
from mpcompile.learning.data import default_names
from mpcompile.learning.preparing import MAX_INPUTS
from mpcompile.learning.values import Array, is_missing, number
from mpcompile.model.names import checked_names
from mpcompile.model.table_rows import EITHER

_TEXT_SUFFIXES = ("", ".txt", ".dat", ".data")
_SAMPLE_ROWS = 100
_EQUATION = re.compile(r"^[^#\n=]+=[^=]", re.MULTILINE)
_LABEL = re.compile(r"[\w?][^;\t|=()]*")


class DataTable(NamedTuple):
    columns: dict[str, Array]
    targets: Sequence[str]  # the columns that the table itself sets apart, or else its last
    cells: Cells | None = None  # of a file

    def check(self, names: Sequence[str]) -> None:
        """Name the line of a file on which one of these columns holds no number."""
        if self.cells is None:
            return
        for name in names:
            column = self.columns[name]
            for row, cell in enumerate(column if column.dtype == object else ()):
                if is_missing(cell):
                    remedy = "fill it in, or leave the row out"
                    raise self.cells.error(row, f"column {name} has no value", remedy)
                if isinstance(cell, str):
                    problem = f"column {name} holds {cell[:40]!r}, which is no number"
                    remedy = "correct it; if this is the column of classes, name it in --outputs"
                    raise self.cells.error(row, problem, remedy)


def read_data(source: Any, as_written: bool, unsupervised: bool) -> DataTable | None:
    """Return None for what is no table, or is a truth table and not wanted as it is written."""
    as_written |= unsupervised
    if not isinstance(source, PathLike | Piped):
        parts = source.head(_SAMPLE_ROWS), source  # a few rows rule out most data quickly
        if not as_written and all(_is_function(frame_cells(part)) for part in parts):
            return None
        names = checked_names(map(str, source.columns), "columns")
        columns = {name: np.asarray(source[key]) for name, key in zip(names, source, strict=True)}
        return DataTable(columns, names[-1:])
    cells = _file_cells(source)
    if cells is None or ((logical := _is_function(cells)) and not as_written):
        return None
    width = cells.codes.shape[1]
    unnamed = default_names("x", width) if unsupervised else [*default_names("x", width - 1), "y"]
    names = checked_names(cells.header or unnamed, f"columns of {cells.origin}")
    values = np.array([_value(word, logical) for word in cells.words], object)
    plain = np.array([isinstance(value, float) for value in values])
    doubles = np.where(plain, values, 0).astype(float)
    columns = {
        name: (doubles if plain[codes].all() else values)[codes]
        for name, codes in zip(names, cells.codes.T, strict=True)
    }
    return DataTable(columns, names[_first_target(cells) :], cells)


def _file_cells(source: Any) -> Cells | None:
    piped = isinstance(source, Piped)
    path = Path("stdin" if piped else source)
    suffix, origin = path.suffix.lower(), str(path)
    # A function is read a second time, which a named pipe would not allow.
    if suffix not in (*TABLE_SUFFIXES, *_TEXT_SUFFIXES) or not (piped or path.is_file()):
        return None
    data = source.data if piped else read_bytes(path)
    if suffix in WORKBOOK_SUFFIXES:
        return parse_cells(data, origin, _value_test(workbook_rows(data, origin)))
    text = decode(data)
    is_value = _value_test(free_text_rows(text, origin))
    if suffix in _TEXT_SUFFIXES and not (
        suffix_by_content(text) == ".txt"
        and not _EQUATION.search(text)
        and holds_table(text, is_value)
    ):
        return None
    return parse_cells(data, origin, is_value)


def _value_test(rows: Iterable[Row]) -> IsValue:
    """Count a word beside numbers as a value too, or its row would pass for a title and be lost."""
    sample = [[*map(tidy, row)] for _, row in islice(rows, _SAMPLE_ROWS)]
    sample = [row for row in sample if any(is_number(word) and not word.isalpha() for word in row)]
    beside = {word for row in sample if len(row) == len(sample[-1]) > 1 for word in row}
    labels = set(filter(_LABEL.fullmatch, beside))
    return lambda word: word in labels or is_number(word)


def _value(word: str, logical: bool) -> Any:
    """Return a cell's number, with true as 1 and false as 0, or else its text."""
    with suppress(ValueError):
        if isfinite(value := float(word)):
            return value
    if word.lower() in ("true", "false") or (logical and word.lower() in ("t", "f")):
        return float(word[0] in "tT")
    with suppress(Error):
        return number(word, "")
    return word


def _is_function(cells: Cells) -> bool:
    """Whether the cells are all truth values. Plain -1 and 1 are an encoding to keep, so data."""
    # Row numbers are passed over only beside a full set of rows, as they may be an input.
    numbered = len(cells.codes) in (1 << k for k in range(2, cells.codes.shape[1] - 1))
    codes = cells.codes[:, int(numbered and counts_rows(cells, 0)) :]
    meanings = set()
    for code in np.flatnonzero(np.bincount(codes.ravel())):
        if (meaning := bit_code(cells.words[code])) is None:
            return False
        meanings.add(meaning)
    if EITHER in meanings:
        return True
    return MINUS_ONE not in meanings and _first_target(cells) <= MAX_INPUTS


def _first_target(cells: Cells) -> int:
    """Outputs stand where they would in a truth table; failing that, the last column is one."""
    if len(cells.breaks) == 1:
        return cells.breaks[0]
    if cells.codes.size <= 4096:
        with suppress(Error):
            return cells.codes.shape[1] - len(read_table(cells).outputs)
    return cells.codes.shape[1] - 1
