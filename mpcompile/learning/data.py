"""The rows that a rule learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.values import Array, false_level, numeric
from mpcompile.model.arrays import Bools
from mpcompile.model.names import checked_names, counted, listed


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    """Patterns in the order of presentation, and in the encoding that the rule sees."""

    inputs: Array  # (rows, inputs)
    targets: Array  # (rows, outputs)
    care: Bools  # (rows, outputs); False where a target is free
    input_names: tuple[str, ...]
    output_names: tuple[str, ...]
    false_input: int | None  # 0 or -1; None if the inputs are real numbers
    false_target: int | None  # the same for targets
    single: bool  # a target is one number, not a list
    encoded: bool = False  # the inputs are truth values, in an encoding of our choosing
    false_answer: int | None = None  # what false was, where targets were recoded to suit the rule
    classes: Array | None = None  # labels, where the targets stand for classes
    codes: Array | None = None  # (classes, outputs): each label's target

    def __len__(self) -> int:
        return len(self.inputs)

    def __repr__(self) -> str:
        ports = f"{listed(self.input_names, 4)} -> {listed(self.output_names, 4)}"
        return f"<Data: {counted(len(self), 'row')}, {ports}>"

    def take(self, rows: Any) -> Self:
        return replace(
            self, inputs=self.inputs[rows], targets=self.targets[rows], care=self.care[rows]
        )

    def unlabelled(self) -> "Data":
        """Return the inputs alone."""
        targets, care = self.targets[:, :0], self.care[:, :0]
        return Data(self.inputs, targets, care, self.input_names, (), self.false_input, None, False)

    def patterns(self, values: Any, what: str = "the patterns") -> tuple[Array, bool]:
        """Return new input rows as a matrix, and whether only one bare row was given."""
        width = len(self.input_names)
        if (names := column_names(values)) and set(self.input_names) <= set(names):
            columns = [values[key] for key in values]
            values = np.array([columns[names.index(name)] for name in self.input_names]).T
        elif names and self.input_names != default_names("x", width):
            absent = [name for name in self.input_names if name not in names]
            raise Error(f"{what} lack the columns {listed(absent)}")
        array = numeric(values, what, self.input_names)
        lone = array.ndim < 2 and array.size == width and (width > 1 or array.ndim == 0)
        if lone or (array.ndim == 1 and width == 1):
            array = array.reshape(-1, width)
        if array.ndim != 2 or array.shape[1] != width:
            raise Error(
                f"{what} need {counted(width, 'value')} a row ({listed(self.input_names)}), "
                f"but have the shape {array.shape}"
            )
        if self.encoded and false_level(array) is not None:
            array = recoded(array, self.false_input or 0, what)
        return array, lone

    def recoded_as(self, codes: Array) -> Self:
        """Return the same rows, with other codes for their classes."""
        return replace(self, codes=codes, targets=codes[self.class_numbers(self.targets)])

    def class_numbers(self, outputs: Array) -> Array:
        """Return, for each row of outputs, the place of the class with the nearest code."""
        assert self.codes is not None
        return (2 * outputs @ self.codes.T - (self.codes**2).sum(axis=1)).argmax(axis=1)


def default_names(letter: str, count: int) -> tuple[str, ...]:
    return (
        ("y",) if (letter, count) == ("y", 1) else tuple(f"{letter}{i + 1}" for i in range(count))
    )


def column_names(values: Any) -> Sequence[str]:
    """Return the names of a data frame's or a dict's columns; none if they are only numbered."""
    keys = list(values) if isinstance(values, dict) or hasattr(values, "columns") else []
    return [] if keys == list(range(len(keys))) else [str(key) for key in keys]


def recoded(values: Array, false: int, what: str) -> Array:
    """Return binary or bipolar `values` with `false` for false."""
    if false_level(values) is None:
        raise Error(f"{what} are neither 0/1 nor -1/1, so no encoding applies to them")
    return np.where(values == 1, np.int8(1), np.int8(false))


def columns(values: Any, letter: str) -> tuple[Array, tuple[str, ...]]:
    """Return a matrix of the caller's cells, and its columns' names."""
    what = "the inputs" if letter == "x" else "the targets"
    names = column_names(values)
    if isinstance(series := getattr(values, "name", None), str) and not names:
        names = [series]
    try:
        array = (
            np.array(list(values.values())).T if isinstance(values, dict) else np.asarray(values)
        )
    except ValueError:
        raise Error(f"the rows or columns of {what} differ in length") from None
    if array.ndim not in (1, 2):
        raise Error(f"{what} must have a row for each pattern, but have the shape {array.shape}")
    array = array[:, None] if array.ndim == 1 else array
    return array, checked_names(names, "columns") or default_names(letter, array.shape[1])
