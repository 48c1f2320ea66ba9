"""How far down each vertex stands, so that links run level where they can.

After Brandes and Köpf, "Fast and simple horizontal coordinate assignment" (2002): join vertices
into level blocks and pack the blocks, starting from each corner in turn, and take the mean.
"""

from bisect import bisect_left
from itertools import pairwise, product

from mpcompile.views.drawing.layers import Layers

Rows = list[list[int]]


def heights(layers: Layers, reach: list[float]) -> list[float]:
    """Return each vertex's distance from the top; it needs `reach` clear above it and below."""
    mean = [0.0] * len(reach)
    for across, down in product((1, -1), repeat=2):
        rows = [row[::down] for row in layers.rows[::across]]
        neighbours = layers.left if across == 1 else layers.right
        block = _blocks(rows, neighbours, layers.first_lane)
        packed = _pack(rows, block, reach)
        mean = [y + down * packed[b] / 4 for y, b in zip(mean, block, strict=True)]
    top = min(mean[row[0]] - reach[row[0]] for row in layers.rows if row)
    return [y - top for y in mean]


def _blocks(rows: Rows, neighbours: Rows, first_lane: int) -> list[int]:
    """Return, per vertex, the first vertex of its block. No two blocks cross."""
    block = list(range(len(neighbours)))
    for before, row in pairwise(rows):
        place = {vertex: index for index, vertex in enumerate(before)}
        wishes = []
        for here, vertex in enumerate(row):
            near = sorted(map(place.__getitem__, neighbours[vertex]))
            for there in near[(len(near) - 1) // 2 : len(near) // 2 + 1]:  # the medians
                is_lane = min(vertex, before[there]) >= first_lane
                wishes.append((not is_lane, len(near) > 1, here, there))
        heres, theres = [-1, len(row)], [-1, len(before)]
        for _, _, here, there in sorted(wishes):
            slot = bisect_left(heres, here)
            if heres[slot] != here and theres[slot - 1] < there < theres[slot]:
                heres.insert(slot, here)
                theres.insert(slot, there)
                block[row[here]] = block[before[there]]
    return block


def _pack(rows: Rows, block: list[int], reach: list[float]) -> list[float]:
    """Put each block as high as it can go; then lower those that float far above the rest."""
    below: list[list[tuple[int, float]]] = [[] for _ in block]
    waiting = [0] * len(block)
    for row in rows:
        for upper, lower in pairwise(row):
            below[block[upper]].append((block[lower], reach[upper] + reach[lower]))
            waiting[block[lower]] += 1
    order = [first for first in set(block) if not waiting[first]]
    depth = [0.0] * len(block)
    for upper in order:
        for lower, gap in below[upper]:
            depth[lower] = max(depth[lower], depth[upper] + gap)
            waiting[lower] -= 1
            if not waiting[lower]:
                order.append(lower)
    for upper in reversed(order):
        depth[upper] = min((depth[v] - gap for v, gap in below[upper]), default=depth[upper])
    return depth
