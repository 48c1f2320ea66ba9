"""The array types of the model, and the checks that they share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mpcompile.errors import Error

Ints = NDArray[np.integer[Any]]
Bits = NDArray[np.uint8]
Bools = NDArray[np.bool_]
Words = NDArray[np.uint64]


def frozen(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """Return a read-only copy."""
    array = np.array(values, dtype, order="C")
    array.flags.writeable = False
    return array


def as_bits(values: ArrayLike, what: str) -> Bits:
    """Return `values` as bytes, without a copy where possible; refuse anything but 0 and 1."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise Error(f"the rows of {what} differ in length") from None
    if array.dtype == np.bool_:
        return array.view(np.uint8)
    if array.dtype in (np.uint8, np.int8) and array.view(np.uint8).max(initial=0) <= 1:
        return array.view(np.uint8)
    try:
        ones = np.asarray(array == 1)
        wrong = ~ones & (array != 0)
    except TypeError:
        raise Error(f"{what} must hold only 0 and 1, but a value is missing") from None
    if wrong.any():
        place = np.argwhere(wrong)[0].tolist()
        value = array.item(*place)
        raise Error(f"{what} must hold only 0 and 1, but has {value!r} at index {place}")
    return ones.view(np.uint8)
