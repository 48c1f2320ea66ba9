"""What stands between the inputs and the learning units: scaling, or fixed association units."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.data import Data
from mpcompile.learning.scaling import Scaling
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import Array, false_level
from mpcompile.model.arrays import Bits
from mpcompile.model.names import fresh_name, listed
from mpcompile.model.table import TruthTable, all_patterns

MAX_ASSOCIATED = 8  # inputs of one association unit


class Association(NamedTuple):
    """A fixed Boolean function of some inputs, whose value the learning units see as one more."""

    name: str
    places: list[int]  # of the inputs that it reads
    values: Bits  # its truth table


class Features:
    def __init__(self, data: Data, settings: Settings) -> None:
        self.false = data.false_input or 0
        self.scaling = Scaling.of(data.inputs) if settings.scale else None
        self.units = _associations(settings.association, data.input_names)
        self.names = (*data.input_names, *(unit.name for unit in self.units))

    def __call__(self, inputs: Array) -> Array:
        scaled = inputs if self.scaling is None else self.scaling(inputs)
        if not self.units:
            return scaled
        if false_level(inputs) is None:
            raise Error("association units are Boolean, so the inputs must be 0/1 or -1/1")
        columns = [
            unit.values[(inputs[:, unit.places] == 1) @ (1 << np.arange(len(unit.places))[::-1])]
            for unit in self.units
        ]
        return np.column_stack([scaled, np.where(np.transpose(columns), 1, self.false)])


def _associations(
    wanted: bool | list[TruthTable] | None, inputs: tuple[str, ...]
) -> list[Association]:
    """True stands for the AND of every two or more inputs, with which any function separates."""
    if wanted is True:
        _check_size(len(inputs))
        wanted = [
            TruthTable(group, ["&".join(group)], all_patterns(size).all(axis=1, keepdims=True))
            for size in range(2, len(inputs) + 1)
            for group in combinations(inputs, size)
        ]
    units, taken = list[Association](), set(inputs)
    for table in wanted or []:
        _check_size(len(table.inputs))
        if strangers := [name for name in table.inputs if name not in inputs]:
            raise Error(
                f"an association unit reads {listed(strangers)}, "
                f"but the inputs are {listed(inputs)}"
            )
        places = [inputs.index(name) for name in table.inputs]
        for output, values in zip(table.outputs, table.values.T, strict=True):
            name = fresh_name(f"a{len(units) + 1}" if output in ("y", "out") else output, taken)
            taken.add(name)
            units.append(Association(name, places, values))
    return units


def _check_size(inputs: int) -> None:
    if inputs > MAX_ASSOCIATED:
        raise LimitError(f"an association unit reads at most {MAX_ASSOCIATED} inputs, not {inputs}")
