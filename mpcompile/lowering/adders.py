"""Weighted sums of literals, in binary."""

from collections import deque
from collections.abc import Sequence

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE

Term = tuple[int, int]  # a literal and its weight, which is positive


def binary_sum(builder: CircuitBuilder, terms: Sequence[Term]) -> list[int]:
    """Return the bits of the sum, lowest first, at about one full adder per 1 in the weights."""
    bits: list[int] = []
    carries: list[int] = []
    for place in range(sum(weight for _, weight in terms).bit_length()):
        column = deque([literal for literal, weight in terms if weight >> place & 1] + carries)
        carries = []
        while len(column) > 1:
            a, b = column.popleft(), column.popleft()
            c = column.popleft() if column else FALSE
            both, either = builder.and_(b, c), builder.or_(b, c)
            carries.append(builder.or_(builder.and_(a, either), both))
            column.append(builder.xor(a, builder.and_(either, both ^ 1)))
        bits.append(column[0] if column else FALSE)
    return bits


def sum_reaches(builder: CircuitBuilder, terms: Sequence[Term], threshold: int) -> int:
    """Add, then compare. Neurons that differ only in threshold share the adders."""
    exceeds = FALSE
    for place, bit in enumerate(binary_sum(builder, terms)):
        join = builder.and_ if (threshold - 1) >> place & 1 else builder.or_
        exceeds = join(bit, exceeds)
    return exceeds
