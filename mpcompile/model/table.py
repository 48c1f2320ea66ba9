"""A function given row by row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mpcompile.display import Displayed
from mpcompile.errors import Error
from mpcompile.model import table_sources
from mpcompile.model.arrays import Bits, Bools, as_bits, frozen
from mpcompile.model.immutable import Immutable
from mpcompile.model.names import checked_names, listed
from mpcompile.model.table_rows import MAX_TABLE_INPUTS, Missing, check_width
from mpcompile.model.table_sources import Names

__all__ = ["MAX_TABLE_INPUTS", "TruthTable", "all_patterns", "check_width"]


def all_patterns(inputs: int) -> Bits:
    """Return (rows, inputs), counting up from all zeros with the first input most significant."""
    check_width(inputs)
    rows = np.arange(1 << inputs, dtype=">u4").view(np.uint8).reshape(-1, 4)
    return np.ascontiguousarray(np.unpackbits(rows, axis=1)[:, 32 - inputs :])


class TruthTable(Immutable, Displayed):
    """Rows are in the order of `all_patterns`."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    values: Bits  # (rows, outputs); 0 at a don't-care
    care: Bools  # (rows, outputs); False at a don't-care

    has_memory = False

    def __init__(
        self,
        inputs: Sequence[str],
        outputs: Sequence[str],
        values: ArrayLike,
        care: ArrayLike | None = None,
    ) -> None:
        check_width(len(inputs))
        if not len(outputs):
            raise Error("there are no outputs, so there is nothing to compute")
        shape = (1 << len(inputs), len(outputs))
        bits = as_bits(values, "a truth table")
        known = np.ones(shape, np.uint8) if care is None else as_bits(care, "care")
        for array in (bits, known):
            if array.shape != shape:
                raise Error(f"this truth table needs values of shape {shape}, not {array.shape}")
        self._set(
            inputs=checked_names(inputs, "inputs"),
            outputs=checked_names(outputs, "outputs"),
            values=frozen(bits & known, np.uint8),
            care=frozen(known, np.bool_),
        )

    @classmethod
    def from_bits(cls, bits: str | Mapping[str, str], inputs: Names = None) -> Self:
        """Read a column such as "0110" or "01-1", or a mapping from each output's name to one."""
        return cls(*table_sources.from_bits(bits, inputs))

    @classmethod
    def from_arrays(
        cls,
        patterns: ArrayLike,
        targets: ArrayLike,
        inputs: Names = None,
        outputs: Names = None,
        *,
        missing: Missing = None,
    ) -> Self:
        """Read rows in any order, of 0/1 or -1/1. `missing` is 0, 1 or "any", as for a file."""
        return cls(*table_sources.from_arrays(patterns, targets, inputs, outputs, missing))

    @classmethod
    def from_function(
        cls, function: Callable[..., Any], inputs: Names = None, outputs: Names = None
    ) -> Self:
        """Call `function` on every row. It returns a bit, None for don't-care, a tuple or a dict.

        The inputs are named after its parameters, unless they are given.
        """
        return cls(*table_sources.from_function(function, inputs, outputs))

    @property
    def patterns(self) -> Bits:
        return all_patterns(len(self.inputs))

    def bits(self, output: str | None = None) -> str:
        """Return one output's column, by default the first, as text such as '01-1'."""
        if output is not None and output not in self.outputs:
            raise Error(f"there is no output {output!r}; the outputs are {listed(self.outputs)}")
        column = 0 if output is None else self.outputs.index(output)
        codes = np.where(self.care[:, column], self.values[:, column] + ord("0"), ord("-"))
        return codes.astype(np.uint8).tobytes().decode()

    def _key(self) -> tuple[object, ...]:
        return self.inputs, self.outputs, self.values.tobytes(), self.care.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TruthTable) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<TruthTable: {listed(self.inputs, 4)} -> {listed(self.outputs, 4)}>"
