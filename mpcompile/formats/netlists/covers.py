"""Sums of products, as PLA and BLIF write them: a cube has 0, 1 or - for each source."""

from collections.abc import Sequence

import numpy as np

from mpcompile.formats.netlists.factoring import factored
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.table import MAX_TABLE_INPUTS, TruthTable
from mpcompile.model.table_circuit import table_circuit

_TABULATED_FROM = 4096  # cubes; a decision diagram is then quicker to make, and smaller


def cover(builder: CircuitBuilder, sources: Sequence[int], cubes: Sequence[str]) -> int:
    """Return the literal that is true where some cube matches."""
    if len(cubes) >= _TABULATED_FROM and _is_table(len(sources), cubes):
        circuit = table_circuit(_table(len(sources), cubes))
        return builder.include(circuit, sources)[circuit.output_literals[0]]
    products = (
        [source ^ (mark == "0") for source, mark in zip(sources, cube, strict=True) if mark != "-"]
        for cube in cubes
    )
    if len(cubes) == 1:  # most of a large BLIF file
        return builder.all_(*products)
    return factored(builder, map(frozenset, products))


def _is_table(width: int, cubes: Sequence[str]) -> bool:
    """Whether the cubes are rows of a truth table, or little more, and fill much of it."""
    return (
        width > 0
        and 1 << width <= min(64 * len(cubes), 1 << MAX_TABLE_INPUTS)
        and sum(1 << cube.count("-") for cube in cubes) <= 4096 * len(cubes)
    )


def _table(width: int, cubes: Sequence[str]) -> TruthTable:
    values = np.zeros((2,) * width, np.uint8)
    values.ravel()[[int(cube, 2) for cube in cubes if "-" not in cube]] = 1
    marks: dict[str, int | slice] = {"0": 0, "1": 1, "-": slice(None)}
    for cube in cubes:
        if "-" in cube:
            values[tuple(map(marks.__getitem__, cube))] = 1
    return TruthTable([f"x{i}" for i in range(width)], ["y"], values.reshape(-1, 1))


def meeting(first: Sequence[str], second: Sequence[str]) -> tuple[str, str] | None:
    """Return a cube from each list such that one pattern matches both, if there are such."""
    points = {cube for cube in second if "-" not in cube}
    for cube in first:
        if cube in points:
            return cube, cube
    wide_first, wide_second = ([cube for cube in side if "-" in cube] for side in (first, second))
    if pair := _meeting(wide_second, first):
        return pair[1], pair[0]
    return _meeting(wide_first, second)


def _meeting(few: Sequence[str], many: Sequence[str]) -> tuple[str, str] | None:
    """Each set of cubes from `many` is one integer, with a bit a cube."""
    if not few or not many:
        return None
    columns = np.frombuffer("".join(many).encode(), np.uint8).reshape(len(many), -1).T
    allowing = {
        mark: [
            int.from_bytes(row.tobytes(), "little")
            for row in np.packbits(allows, 1, bitorder="little")
        ]
        for mark, allows in (("0", columns != ord("1")), ("1", columns != ord("0")))
    }
    for cube in few:
        left = (1 << len(many)) - 1
        for column, mark in enumerate(cube):
            if mark != "-":
                left &= allowing[mark][column]
        if left:
            return cube, many[left.bit_length() - 1]
    return None
