"""Printing a truth table, in forms that read back as the same table."""

from collections.abc import Iterator

import numpy as np

from mpcompile.formats.tables.words import header_cells
from mpcompile.model.table import TruthTable
from mpcompile.views.grid import grid_chunks


def write_table(table: TruthTable, suffix: str = ".txt") -> Iterator[str]:
    """Yield the table piece by piece; `-` is a don't-care."""
    header = header_cells([*table.inputs, *table.outputs], suffix)
    answers = np.where(table.care, table.values + ord("0"), np.uint8(ord("-")))
    columns = [table.patterns + ord("0"), answers]
    # Mostly the inputs are known as the columns that list every combination.
    needs_bar = not table.inputs or not table.care[:, :-1].any(axis=0).all()
    if needs_bar or suffix == ".txt":
        header.insert(len(table.inputs), "|")
        columns.insert(1, np.full((len(answers), 1), ord("|"), np.uint8))
    rows = np.hstack(columns).view("S1")
    # The quick way through the grid does not escape the bar.
    needs_escape = needs_bar and suffix in (".md", ".tex")
    return grid_chunks(header, rows.astype(str) if needs_escape else rows, suffix)
