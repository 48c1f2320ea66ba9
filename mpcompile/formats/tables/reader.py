"""From cells to a truth table: which columns are outputs, and what each cell says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from mpcompile.errors import Error
from mpcompile.formats.tables.columns import counts_rows
from mpcompile.formats.tables.sheet import Cells
from mpcompile.formats.tables.words import MINUS_ONE, bit_code, tidy
from mpcompile.model.arrays import Bits
from mpcompile.model.names import listed
from mpcompile.model.table import MAX_TABLE_INPUTS, TruthTable
from mpcompile.model.table_rows import EITHER, Missing, fill_rows, row_numbers

_NO_BIT = 255
_REMARKS = re.compile(r"(?i)(remark|comment|note|description|minterm|maxterm)s?")


def read_table(
    cells: Cells, outputs: str | Sequence[str] | None = None, missing: Missing = None
) -> TruthTable:
    cells = _without_annotations(cells)
    bits = _bits(cells)
    width = bits.shape[1]
    names = cells.header or [*(f"x{i}" for i in range(1, width)), "y"]
    if outputs is None:
        first = _first_output(cells, bits)
        given, taken = list(range(first)), list(range(first, width))
        if not cells.header and len(taken) > 1:
            names[first:] = (f"y{i}" for i in range(1, len(taken) + 1))
    else:
        taken = _named_columns(cells, names, outputs)
        end = cells.breaks[0] if len(cells.breaks) == 1 and min(taken) >= cells.breaks[0] else width
        given = [column for column in range(end) if column not in taken]
    inputs, results = [names[i] for i in given], [names[i] for i in taken]

    def places(a: int, b: int) -> str:
        return f"{cells.unit}s {cells.lines[a]} and {cells.lines[b]}"

    try:
        filled = fill_rows(inputs, results, bits[:, given], bits[:, taken], missing, places)
        return TruthTable(inputs, results, *filled)
    except Error as error:
        raise type(error)(f"{cells.origin}: {error}") from None


def _without_annotations(cells: Cells) -> Cells:
    """Drop a column of row numbers, and columns that are headed as remarks."""
    if not cells.header:
        return cells
    is_bit = ~cells.columns_with(lambda word: bit_code(word) is None)
    keep = is_bit | np.array([not _REMARKS.fullmatch(name) for name in cells.header])
    keep[0] &= is_bit[0] or len(cells.codes) < 3 or not counts_rows(cells, 0)
    if keep.all() or not keep.any():
        return cells
    breaks = {int(keep[:place].sum()) for place in cells.breaks} - {0, int(keep.sum())}
    header = [*compress(cells.header, keep)]
    return replace(cells, header=header, codes=cells.codes[:, keep], breaks=tuple(sorted(breaks)))


def _bits(cells: Cells) -> Bits:
    """Return each cell as 0, 1 or EITHER."""
    meanings = [_NO_BIT if (code := bit_code(word)) is None else code for word in cells.words]
    bits = np.array(meanings, np.uint8)[cells.codes]
    if (wrong := bits == _NO_BIT).any():
        row, column = divmod(int(wrong.argmax()), bits.shape[1])
        word = cells.words[cells.codes[row, column]]
        name = cells.header[column] if cells.header else column + 1
        problem = f"holds {word[:40]!r}, which is no truth value" if word else "is empty"
        remedy = "write 0 or 1, T or F, true or false, -1 or 1; X means either"
        raise cells.error(row, f"column {name} {problem}", remedy)
    if (bipolar := bits == MINUS_ONE).any():
        zeros = cells.where(lambda word: bit_code(word) == 0 and not word.isalpha())
        if zeros.any():
            zero, minus = (int(found.any(axis=1).argmax()) for found in (zeros, bipolar))
            problem = f"there is a -1 here and a 0 on {cells.unit} {cells.lines[zero]}"
            raise cells.error(minus, problem, "write false as one or the other; X means either")
        bits[bipolar] = 0
    return bits


def _named_columns(cells: Cells, names: list[str], outputs: str | Sequence[str]) -> list[int]:
    if isinstance(outputs, str):
        outputs = [outputs] if outputs in names else [*map(tidy, outputs.split(","))]
    columns = []
    for output in outputs:
        # The name of a bus stands for all of its bits.
        found = [i for i, name in enumerate(names) if name == output] or [
            i for i, name in enumerate(names) if name.rpartition("[")[0] == output != ""
        ]
        if not found:
            raise Error(f"{cells.origin} has no column {output!r}; it has {listed(names, 30)}")
        columns += found
    if not columns:
        raise Error(f"no output is named; {cells.origin} has {listed(names, 30)}")
    return columns


def _first_output(cells: Cells, bits: Bits) -> int:
    width = bits.shape[1]
    if len(cells.breaks) == 1:
        return cells.breaks[0]
    if 1 < len(cells.breaks) < width - 1:
        raise Error(
            f"{cells.origin} has {len(cells.breaks)} separator columns; keep only the one before "
            "the outputs, or name them with --outputs"
        )
    if width < 2 and (len(bits) > 1 or not cells.header):
        raise Error(
            f"{cells.origin} has only one column; separate the inputs and outputs with commas, "
            "semicolons, tabs or spaces"
        )
    # Leading columns that list each combination are the inputs, if no row but a repeat is left.
    for count in range(min(len(bits).bit_length() - 1, width - 1, MAX_TABLE_INPUTS), 0, -1):
        if (bits[:, :count] != EITHER).all():
            numbers = row_numbers(bits[:, :count])
            examples = np.full(1 << count, -1)
            examples[numbers] = np.arange(len(bits))
            if examples.min() >= 0:
                # A column that is all X is an input that does not matter, not an output.
                has_idle_input = (bits[:, count:-1] == EITHER).all(axis=0).any()
                is_function = (bits == bits[examples[numbers]]).all()
                return count if is_function and not has_idle_input else width - 1
    return width - 1
