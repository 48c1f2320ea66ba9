"""Telling data from a Boolean function, and splitting a table's columns into inputs and targets."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np

from mpcompile.api.sources import Piped
from mpcompile.errors import Error
from mpcompile.learning.data import column_names
from mpcompile.learning.settings import UNSUPERVISED
from mpcompile.learning.targets import are_words
from mpcompile.model.names import listed

Rows = tuple[Any, Any]  # inputs and targets
Outputs = str | Sequence[str] | None


def as_rows(source: Any, rule: str, outputs: Outputs, as_written: bool) -> Rows | None:
    """Return the inputs and targets that `source` holds, or None if it is a function."""
    unsupervised = str(rule).lower() in UNSUPERVISED
    if isinstance(source, tuple | list | np.ndarray):
        return _pair(source, outputs, unsupervised)
    if not isinstance(source, PathLike | Piped) and not hasattr(source, "columns"):
        return None
    from mpcompile.api.data_tables import read_data

    if (table := read_data(source, as_written, unsupervised)) is None:
        return None
    if outputs is not None:
        names = [outputs] if isinstance(outputs, str) and outputs in table.columns else outputs
        wanted = [name.strip() for name in names.split(",")] if isinstance(names, str) else names
    elif unsupervised:
        wanted = [name for name, cells in table.columns.items() if are_words(cells)][:1]
    else:
        wanted = table.targets
    if strangers := [str(name) for name in wanted if name not in table.columns]:
        known = listed(list(table.columns), 30)
        raise Error(f"there is no column {listed(strangers)}; the columns are {known}")
    inputs = {name: cells for name, cells in table.columns.items() if name not in wanted}
    if not inputs:
        raise Error("no column is left for the inputs; a table needs inputs and then a target")
    table.check([*inputs, *(name for name in wanted if not are_words(table.columns[name]))])
    return inputs, {name: table.columns[name] for name in wanted} or None


def _pair(source: Any, outputs: Outputs, unsupervised: bool) -> Rows:
    if outputs is not None:
        raise Error("outputs names a table's columns; with (inputs, targets), leave it out")
    paired = len(source) == 2 and not isinstance(source, np.ndarray)
    if unsupervised and not (paired and (source[1] is None or _is_matrix(source[0]))):
        return source, None
    if not paired:
        raise Error("give data as a pair, (inputs, targets), with a row for each pattern")
    return source[0], source[1]


def _is_matrix(value: Any) -> bool:
    return bool(column_names(value)) or np.array(value, object).ndim > 1
