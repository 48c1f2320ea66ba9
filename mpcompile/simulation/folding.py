"""Packing rows of bytes into bits by whole slabs, several times quicker than in order.

With `width` bytes a signal, row r is bit r // width of byte r % width.
"""

from collections.abc import Callable

import numpy as np

from mpcompile.model.arrays import Bits
from mpcompile.simulation.threads import share_out

TILE = 2**18  # bytes that stay in the cache while eight slabs are folded into them


def fold(bits: Bits, width: int) -> Bits:
    """Turn (rows, signals) of 0 and 1 into (signals, width)."""
    octets = np.empty((bits.shape[1], width), np.uint8)

    def fold_tile(slabs: list[Bits], goal: Bits) -> None:
        tile = np.zeros_like(bits, shape=goal.shape)
        for slab in reversed(slabs):
            tile += tile
            tile[: len(slab)] |= slab
        goal[:] = tile

    _each_tile(fold_tile, bits, octets)
    return octets


def unfold(octets: Bits, bits: Bits) -> None:
    """Fill (rows, signals) from (signals, width)."""

    def unfold_tile(slabs: list[Bits], origin: Bits) -> None:
        tile = origin.copy()
        for slab in slabs:
            np.bitwise_and(tile[: len(slab)], 1, out=slab)
            tile >>= 1

    _each_tile(unfold_tile, bits, octets)


def _each_tile(work: Callable[[list[Bits], Bits], None], bits: Bits, octets: Bits) -> None:
    signals, width = octets.shape
    if not octets.size:
        return
    height = min(width, max(64, TILE // signals))
    span = TILE // height
    corners = [(top, left) for top in range(0, width, height) for left in range(0, signals, span)]
    slabs = [bits[start : start + width] for start in range(0, len(bits), width)]

    def run(first: int, stop: int) -> None:
        for top, left in corners[first:stop]:
            tile = np.s_[top : top + height, left : left + span]
            work([slab[tile] for slab in slabs], octets.T[tile])

    share_out(run, len(corners), TILE / 500)
