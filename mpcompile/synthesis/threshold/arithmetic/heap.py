"""Adding up columns of bits in the widest blocks that the limits allow.

Bit k of a weighted sum is one neuron, read from the top bit down (Kautz, 1961): it fires when the
sum, less the higher bits, reaches 2**k.
"""

from itertools import islice

from mpcompile.model.circuit import FALSE, TRUE
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.sketch import DraftBuilder

Heap = list[list[int]]  # per power of two, the literals of that weight

_WIDEST_BLOCK = 64


def fits_adder(limits: Limits) -> bool:
    return limits.fanin >= 4 and limits.weight >= 2 and not limits.strict


def terms_of(heap: Heap) -> list[tuple[int, int]]:
    return [(lit, 1 << k) for k, column in enumerate(heap) for lit in column if lit != FALSE]


def add_up(
    builder: DraftBuilder, limits: Limits, heap: Heap, wanted: list[bool], bounded: bool
) -> list[int]:
    """Return the `wanted` low bits of the total, and leave in `heap` what is carried past them.

    `bounded` says that nothing is.
    """
    bits: list[int] = []
    heap += [[] for _ in range(len(wanted) - len(heap))]
    while todo := wanted[len(bits) :]:
        ceiling = len(todo) if bounded else None
        width = _widest(limits, heap, todo, ceiling)
        if width:
            terms, lowest = terms_of(heap[:width]), _lowest(todo[:width])
            del heap[:width]
        else:  # the column alone is too high, so count a part of it
            part = int(min(len(heap[0]), 2 * limits.weight))
            while not _fits(limits, terms := terms_of([heap[0][:part]]), 0, ceiling):
                part = int(min(part - 1, limits.fanin))
            lowest, heap[0] = 0, heap[0][part:]
        found = [FALSE] * max(width, top := _bit_count(terms, ceiling))
        for k in reversed(range(lowest, top)):
            found[k] = builder.add(terms, 1 << k)
            terms.append((found[k], -1 << k))
        bits += found[:width]
        for k, literal in enumerate(islice(found, width, None)):
            if k == len(heap):
                heap.append([])
            heap[k].append(literal)
    return bits


def _widest(limits: Limits, heap: Heap, wanted: list[bool], ceiling: int | None) -> int:
    """How many columns one block can take; 0 if not even one."""
    best = 0
    for width in range(1, min(len(wanted), _WIDEST_BLOCK) + 1):
        if heap[width - 1] and 1 << width - 1 > limits.weight:
            break
        if _fits(limits, terms_of(heap[:width]), _lowest(wanted[:width]), ceiling):
            best = width
    return best


def _lowest(wanted: list[bool]) -> int:
    return [*wanted, True].index(True)


def _bit_count(terms: list[tuple[int, int]], ceiling: int | None) -> int:
    count = sum(weight for _, weight in terms).bit_length()
    return min(count, ceiling or count)


def _fits(limits: Limits, terms: list[tuple[int, int]], lowest: int, ceiling: int | None) -> bool:
    """Whether the neuron for bit `lowest`, which reads the most, is within the limits."""
    higher = [1 << k for k in range(lowest + 1, _bit_count(terms, ceiling))]
    merged: dict[int, int] = {}
    for literal, weight in terms:
        if literal != TRUE:
            merged[literal >> 1] = merged.get(literal >> 1, 0) + weight
    return limits.allow([*merged.values(), *higher], 0)
