"""A function given row by row."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mpcompile.display import Displayed
from mpcompile.errors import Error, LimitError
from mpcompile.model.arrays import Bits, Bools, as_bits, frozen
from mpcompile.model.immutable import Immutable
from mpcompile.model.names import checked_names, listed

MAX_TABLE_INPUTS = 24


def check_width(inputs: int) -> None:
    if inputs > MAX_TABLE_INPUTS:
        raise LimitError(
            f"a truth table of {inputs:,} inputs has 2^{inputs} rows; "
            f"the limit is {MAX_TABLE_INPUTS} inputs"
        )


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
