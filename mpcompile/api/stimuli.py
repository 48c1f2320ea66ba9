"""Input values as users give them, checked against a network's inputs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.model.arrays import Bits, Words, as_bits
from mpcompile.model.names import counted, listed


def input_bits(inputs: Sequence[str], values: Any, what: str) -> Bits:
    """Return an array whose last axis is `inputs`. What has names is matched by name."""
    if isinstance(values, Mapping):
        columns = {str(name): column for name, column in values.items()}
        if unknown := sorted(columns.keys() - set(inputs)):
            raise Error(f"there is no input {unknown[0]!r}; the inputs are {listed(inputs)}")
        return _stacked(inputs, columns)
    labels = _labels(values)
    # Columns that are merely numbered go by position, unless those numbers are the inputs' names.
    numbered = all(isinstance(label, int | np.integer) for label in labels)
    if labels and (not numbered or set(inputs) <= set(map(str, labels))):
        columns = {str(label): values[label] for label in labels}
        if len(columns) < len(labels):
            raise Error(f"two columns of {what} have the same name; rename one")
        return _stacked(inputs, columns)
    bits = as_bits(values, what)
    if bits.shape == (0,) and inputs:
        return bits.reshape(0, len(inputs))
    if not 1 <= bits.ndim <= 3 or bits.shape[-1] != len(inputs):
        raise Error(
            f"{what} must have shape (rows, {len(inputs)}), with a column for each input "
            f"({listed(inputs)}), not shape {bits.shape}"
        )
    return bits


def _labels(values: Any) -> list[Any]:
    """Return the column names of a DataFrame or a record array, or the index of a Series."""
    if isinstance(values, np.ndarray):
        return list(values.dtype.names or ())
    return list(values.columns if hasattr(values, "columns") else getattr(values, "keys", list)())


def _stacked(inputs: Sequence[str], columns: Mapping[str, Any]) -> Bits:
    if missing := [name for name in inputs if name not in columns]:
        raise Error(f"no values are given for {listed(missing)}; the inputs are {listed(inputs)}")
    arrays = {name: as_bits(columns[name], f"the input {name!r}") for name in inputs}
    longest = max(arrays, key=lambda name: arrays[name].ndim, default="")
    shape = arrays[longest].shape if inputs else ()
    stacked = np.empty((len(inputs), *shape), np.uint8)
    for index, (name, array) in enumerate(arrays.items()):
        if array.ndim > 2:
            raise Error(f"the input {name!r} has shape {array.shape}; give one value a row")
        if array.ndim and array.shape != shape:
            raise Error(
                f"{longest!r} has {_size(shape)} but {name!r} has {_size(array.shape)}; "
                "give each input the same number"
            )
        stacked[index] = array
    return np.moveaxis(stacked, 0, -1)


def _size(shape: tuple[int, ...]) -> str:
    return counted(shape[0], "value") if len(shape) == 1 else f"shape {shape}"


def input_words(inputs: Sequence[str], values: Any) -> Words:
    """Return (inputs, n) words, without a copy where possible."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "ui" and values.itemsize == 8:
        words = values.astype(np.uint64, copy=False)
    else:
        numbers = np.array(None if hasattr(values, "dtype") else values, object)
        if not all(map(_is_word, numbers.flat)):
            raise Error(
                "words must be 64-bit unsigned integers, each holding 64 patterns; "
                "for rows of 0 and 1, use evaluate"
            )
        words = numbers.astype(np.uint64)
    if words.ndim != 2 or len(words) != len(inputs):
        raise Error(
            f"words must have shape ({len(inputs)}, n), with a row for each input "
            f"({listed(inputs)}), not shape {words.shape}"
        )
    return words


def _is_word(number: object) -> bool:
    return isinstance(number, int | np.integer) and 0 <= int(number) < 2**64
