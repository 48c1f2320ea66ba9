"""A header and rows of cells, whatever they were read from."""

from dataclasses import dataclass

import numpy as np

from mpcompile.errors import Error
from mpcompile.formats.tables.words import IsValue
from mpcompile.model.arrays import Bools, Ints


@dataclass(frozen=True)
class Cells:
    """A table's text. Each distinct cell is kept once, so millions of them are quick to read."""

    origin: str
    header: list[str]  # a name for each column; empty if the file has no header
    words: list[str]  # the distinct cells; the first is the empty one
    codes: Ints  # (rows, columns): indices into `words`
    lines: Ints  # per row, its line in the file
    breaks: tuple[int, ...] = ()  # per separator column, how many columns come before it
    unit: str = "line"

    @property
    def rows(self) -> list[list[str]]:
        return np.array(self.words, object)[self.codes].tolist()

    def where(self, test: IsValue) -> Bools:
        """Return, per cell, whether its text passes `test`."""
        return np.fromiter(map(test, self.words), np.bool_)[self.codes]

    def rows_with(self, test: IsValue) -> Bools:
        """Return, per row, whether some cell passes `test`."""
        return np.logical_or.reduce(self.where(test), axis=1)

    def columns_with(self, test: IsValue) -> Bools:
        return np.logical_or.reduce(self.where(test), axis=0)

    def error(self, row: int, problem: str, remedy: str = "") -> Error:
        place = f"{self.origin}, {self.unit} {self.lines[row]}"
        return Error(f"{place}: {problem}" + (f"\n  {remedy}" if remedy else ""))
