"""Users' numbers, read without rounding, and turned into doubles or fractions."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mpcompile.errors import Error, LimitError
from mpcompile.model.numbers import Exact, exact

Array = NDArray[Any]
Floats = NDArray[np.float64]

LARGEST = 1e50  # so that only a diverging run can overflow a double
EXERCISE_CELLS = 4096  # rows x weights, up to which a run is exact
HAND_ROWS = 32  # of real-valued data that a student might still work through
MISSING = {"", "nan", "na", "n/a", "<na>", "nat", "none", "null", "?"}


def number(value: Any, what: str) -> Exact:
    """Read a number, or its text, which may be a ratio such as 1/3."""
    if isinstance(value, np.bool_):
        return int(value)
    if isinstance(value, str) and "/" in value:
        with suppress(Error, ZeroDivisionError):
            top, bottom = (exact(part) for part in value.split("/", 1))
            value = Fraction(top) / bottom
    result = exact(value, what)
    if not -LARGEST <= result <= LARGEST:
        raise LimitError(f"{what} is past the limit of {LARGEST:g}; use larger units")
    return result


def numeric(values: Any, what: str, columns: Sequence[str] = ()) -> Array:
    """Return `values` as an array of finite numbers, or name the first cell that is none."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise Error(f"the rows of {what} differ in length") from None
    if array.dtype.kind in "biu":
        return array if array.dtype.kind == "i" else array.astype(np.int64)
    if array.dtype.kind in "OU" and array.size > EXERCISE_CELLS:
        with suppress(ValueError, TypeError, OverflowError):
            array = array.astype(float)
    if array.dtype.kind == "f":
        flat = array.ravel("K")
        with np.errstate(all="ignore"):
            if float(flat @ flat) < LARGEST**2:  # one quick pass, which NaN fails too
                return array
        suspects = map(tuple, np.argwhere(~(np.abs(floats(array)) < LARGEST)))
        for place in suspects:
            _cell(array[place], place, what, columns)
        return array
    cells = [_cell(cell, place, what, columns) for place, cell in np.ndenumerate(array)]
    return np.array(cells, object).reshape(array.shape)


def _cell(value: Any, place: tuple[int, ...], what: str, columns: Sequence[str]) -> Exact:
    if len(place) == 2:
        column = repr(columns[place[1]]) if place[1] < len(columns) else place[1] + 1
        what = f"row {place[0] + 1}, column {column} of {what}"
    elif place:
        what = f"value {place[-1] + 1} of {what}"
    if is_missing(value):
        raise Error(f"{what} is missing; fill it in or leave the row out")
    return number(value, what)


def is_missing(value: Any) -> bool:
    return str(value).strip().lower() in MISSING


def floats(array: Any) -> Floats:
    return np.asarray(array, np.float64, order="C")


def fractions(array: Array) -> Array:
    """Return exact numbers; a float means the shortest decimal that prints as it."""
    if array.dtype.kind == "i":
        return array.astype(object)
    return np.array([exact(value) for value in array.flat], object).reshape(array.shape)


def false_level(array: Array) -> int | None:
    """Return 0 for binary values, -1 for bipolar ones, and None for any others."""
    for low in (-1, 0):
        if all(((part == 1) | (part == low)).all() for part in (array[:1], array)):
            return low
    return None


def number_text(value: float, digits: int = 6) -> str:
    """Write a number as in a textbook: no trailing zeros, and no minus on a zero."""
    return f"{float(value) + 0.0:.{digits}g}"
