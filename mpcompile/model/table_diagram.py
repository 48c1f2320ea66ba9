"""A truth table as a decision diagram.

A function of n variables is an integer of 2^n bits, one a row, so that its two halves are the
cofactors of the last variable. With don't-cares it is a pair of bounds: where it must be 1, and
where it may be.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mpcompile.model.arrays import Bits, Bools
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE
from mpcompile.model.table import TruthTable

_ORDERING_WORK = 2**29  # cells looked at, in all
_ORDERING_WIDTH = 512  # a wider diagram has no structure that an order could find


@cache
def all_rows(variables: int) -> int:
    return (1 << (1 << variables)) - 1


def halves(function: int, variables: int) -> tuple[int, int]:
    """Return `function` with its last variable at 0, and at 1."""
    return function & all_rows(variables - 1), function >> (1 << variables - 1)


def bounds(values: Bits, care: Bools, order: Sequence[int]) -> tuple[int, int]:
    """Return the bounds of one column, with input `order[0]` as the last variable."""
    cubes = (rows.reshape([2] * len(order)).transpose(order) for rows in (values, values | ~care))
    lower, upper = (int.from_bytes(np.packbits(c, bitorder="little"), "little") for c in cubes)
    return lower, upper


def variable_order(table: TruthTable) -> list[int]:
    """Greedily put next the input that leaves fewest functions; on a tie, the most influential."""
    remaining, order = list(range(len(table.inputs))), list[int]()
    functions = np.ascontiguousarray(table.values.T)
    work = 0
    while len(remaining) > 2 and 0 < len(functions) <= _ORDERING_WIDTH:
        if (work := work + functions.size * len(remaining)) > _ORDERING_WORK:
            break
        splits = (_split(functions, place) for place in range(len(remaining)))
        place, (rest, _) = min(enumerate(splits), key=lambda s: (len(s[1][0]), -s[1][1]))
        order.append(remaining.pop(place))
        functions = rest
    return order + remaining


def _split(functions: Bits, place: int) -> tuple[Bits, int]:
    """Return the distinct cofactors that vary, and on how many rows the input at `place` tells."""
    count, rows = functions.shape
    blocks = functions.view(f"V{rows >> place + 1}").reshape(count, -1, 2)
    cofactors = np.concatenate([blocks[:, :, 0], blocks[:, :, 1]]).view(np.uint8)
    packed = np.packbits(cofactors, axis=1)
    influence = int(np.bitwise_count(packed[:count] ^ packed[count:]).sum())
    plain = np.packbits(cofactors ^ cofactors[:, :1], axis=1)  # a complement costs no gate
    distinct = {row.tobytes(): i for i, row in enumerate(plain) if row.any()}
    return cofactors[list(distinct.values())], influence


class Diagram:
    """Shannon expansion, with equal and complementary functions shared."""

    def __init__(self, builder: CircuitBuilder, variables: Sequence[int]) -> None:
        self._builder = builder
        self._variables = variables
        self._known: dict[tuple[int, int, int], int] = {}

    def literal(self, lower: int, upper: int, count: int) -> int:
        """Return a literal for some function of the first `count` variables within the bounds."""
        full = all_rows(count)
        if not lower:
            return FALSE
        if upper == full:
            return TRUE
        if flip := lower & 1:
            lower, upper = full ^ upper, full ^ lower
        if (found := self._known.get(key := (lower, upper, count))) is None:
            found = self._known[key] = self._expand(lower, upper, count)
        return found ^ flip

    def _expand(self, lower: int, upper: int, count: int) -> int:
        (lower0, lower1), (upper0, upper1) = halves(lower, count), halves(upper, count)
        if not (lower0 | lower1) & ~(upper0 & upper1):
            return self.literal(lower0 | lower1, upper0 & upper1, count - 1)
        low, high = self.literal(lower0, upper0, count - 1), self.literal(lower1, upper1, count - 1)
        builder, variable = self._builder, self._variables[count - 1]
        if low == high ^ 1:
            return builder.xor(variable, low)
        if lower == upper and not lower0 & ~lower1:
            return builder.or_(low, builder.and_(variable, high))
        if lower == upper and not lower1 & ~lower0:
            return builder.or_(high, builder.and_(variable ^ 1, low))
        return builder.ite(variable, high, low)
