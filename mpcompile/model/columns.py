"""Working out a small truth table as its logic is described, with no gates in between."""

from collections.abc import Sequence

import numpy as np

from mpcompile.model.arrays import Bits
from mpcompile.model.builder import CircuitBuilder


class ColumnBuilder(CircuitBuilder):
    """A literal is a whole column: bit 0 says whether to negate it, and bit r + 1 holds row r.

    Row 0 is kept false by that negation, so equal functions have equal literals.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self._rows = self._run = 1 << width
        self._ones = (2 << self._rows) - 1

    def input(self, name: str) -> int:
        self._run //= 2
        return (self._ones >> 1) // (2**self._run + 1) << self._run + 1

    def and_(self, a: int, b: int) -> int:
        return self._literal(self._column(a) & self._column(b))

    def true_on(self, rows: Sequence[int]) -> int:
        return self._literal(sum(2 << row for row in rows))

    def bits(self, literals: Sequence[int]) -> Bits:
        """Return (rows, literals)."""
        size = -(-self._rows // 8)
        packed = b"".join((self._column(each) >> 1).to_bytes(size, "little") for each in literals)
        octets = np.frombuffer(packed, np.uint8).reshape(-1, size)
        return np.unpackbits(octets, axis=1, count=self._rows, bitorder="little").T

    def _column(self, literal: int) -> int:
        return literal ^ self._ones if literal & 1 else literal

    def _literal(self, column: int) -> int:
        return column ^ self._ones if column & 2 else column
