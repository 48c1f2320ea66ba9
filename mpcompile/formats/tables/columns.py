"""Fitting the header to the columns: separators, row numbers and buses."""

from dataclasses import replace
from itertools import accumulate

import numpy as np

from mpcompile.errors import Error
from mpcompile.formats.tables.sheet import Cells
from mpcompile.formats.tables.words import BITS, BUS, SEPARATORS, column_name, filled
from mpcompile.model.names import counted, listed


def with_header(cells: Cells, titles: list[str]) -> Cells:
    """Name the columns, and drop those that hold no values."""
    if not len(cells.codes):
        raise Error(f"{cells.origin} holds no rows of values")
    has_bus = any(map(BUS.fullmatch, titles))
    width = max(len(titles), cells.codes.shape[1])
    cells = replace(cells, codes=np.pad(cells.codes, [(0, 0), (0, width - cells.codes.shape[1])]))
    is_used = cells.columns_with(lambda word: word not in SEPARATORS)
    is_named = np.array([title not in SEPARATORS for title in titles] + [False] * width)[:width]
    if titles and not has_bus and is_used.sum() != is_named.sum():
        first = is_used.argmax()
        is_used[first] = is_named[first] or not counts_rows(cells, int(first))
        if (unnamed := is_used & ~is_named).any():
            column = int(unnamed.argmax())
            row = int(np.flatnonzero(cells.codes[:, column])[0])
            problem = f"{cells.words[cells.codes[row, column]][:40]!r} is in a column with no name"
            raise cells.error(row, problem, f"the header names only {listed(filled(titles))}")
        is_used = is_named
    used = np.flatnonzero(is_used)
    breaks = [int(i) + 1 for i in np.flatnonzero(np.diff(used) > 1)]
    if len(used) and cells.columns_with(lambda word: word == "|")[: used[0]].any():
        breaks = breaks or [0]
    cells = replace(cells, codes=cells.codes[:, used], breaks=tuple(breaks))
    if has_bus:
        return _with_buses(cells, [_bus_names(title) for title in filled(titles)])
    return replace(cells, header=[*map(column_name, filled(titles))])


def counts_rows(cells: Cells, column: int) -> bool:
    """Whether a column only numbers the rows, from 0 or from 1, in any order."""
    words = {cells.words[code] for code in np.unique(cells.codes[:, column])}
    rows = len(cells.codes)
    return len(words) == rows and any(words == {*map(str, range(k, k + rows))} for k in (0, 1))


def _bus_names(title: str) -> list[str]:
    if not (bus := BUS.fullmatch(title)):
        return [column_name(title)]
    first, last = int(bus[2]), int(bus[3])
    step = 1 if first < last else -1
    return [f"{bus[1]}[{bit}]" for bit in range(first, last + step, step)]


def _with_buses(cells: Cells, groups: list[list[str]]) -> Cells:
    """Give each bit a column. Logisim's text has a bus in one cell, and its CSV a cell a bit."""
    header = [name for group in groups for name in group]
    columns = cells.codes.shape[1]
    if columns == len(header):
        return replace(cells, header=header)
    if columns != len(groups):
        problem = f"the rows have {counted(columns, 'column')}, but the header has {len(groups)}"
        raise cells.error(0, problem, "write each bus in one cell, such as 01")
    words = [*cells.words, *"01xX-"]
    bit_codes = {bit: len(cells.words) + i for i, bit in enumerate("01xX-")}
    parts = []
    for group, codes in zip(groups, cells.codes.T, strict=True):
        if len(group) == 1:
            parts.append(codes[:, None])
            continue
        distinct, rows, inverse = np.unique(codes, return_index=True, return_inverse=True)
        bits = []
        for code, row in zip(distinct, rows, strict=True):
            word = words[code] * (len(group) if words[code] in ("x", "X", "-") else 1)
            if len(word) != len(group) or not BITS.fullmatch(word):
                problem = f"{word[:40]!r} does not give the {len(group)} bits {listed(group, 3)}"
                raise cells.error(row, problem, "write every bit, with the leading zeros")
            bits.append([bit_codes[bit] for bit in word])
        parts.append(np.array(bits, np.int32)[inverse])
    starts = [0, *accumulate(map(len, groups))]
    breaks = tuple(starts[i] for i in cells.breaks)
    return replace(cells, header=header, words=words, codes=np.hstack(parts), breaks=breaks)
