"""Sums of products, as PLA and BLIF write them: a cube has 0, 1 or - for each source."""

from collections.abc import Sequence

import numpy as np

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.table import MAX_TABLE_INPUTS, TruthTable

_TABULATED_FROM = 4096  # cubes


class Covers:
    """Builds covers over one list of sources, and each product only once."""

    def __init__(self, builder: CircuitBuilder, sources: Sequence[int]) -> None:
        self._builder, self._sources = builder, sources
        self._products: dict[str, int] = {}

    def any_of(self, cubes: Sequence[str]) -> int:
        """Return the literal that is true where some cube matches."""
        if len(cubes) >= _TABULATED_FROM and self._is_table(cubes):
            return self._tabulated(cubes)
        return self._builder.any_(map(self._product, cubes))

    def _product(self, cube: str) -> int:
        if cube not in self._products:
            pairs = zip(self._sources, cube, strict=True)
            literals = [source ^ (mark == "0") for source, mark in pairs if mark != "-"]
            self._products[cube] = self._builder.all_(literals)
        return self._products[cube]

    def _is_table(self, cubes: Sequence[str]) -> bool:
        """Whether the cubes are rows of a truth table, or little more, and fill much of it."""
        rows, budget = 1 << len(self._sources), 64 * len(cubes)
        return (
            rows <= min(budget, 1 << MAX_TABLE_INPUTS)
            and sum(1 << cube.count("-") for cube in cubes) <= 64 * budget
        )

    def _tabulated(self, cubes: Sequence[str]) -> int:
        """A product a row would take several gates a row; a decision diagram takes far fewer."""
        from mpcompile.model.table_circuit import table_circuit

        values = np.zeros((2,) * len(self._sources), np.uint8)
        values.ravel()[[int(cube, 2) for cube in cubes if "-" not in cube]] = 1
        marks: dict[str, int | slice] = {"0": 0, "1": 1, "-": slice(None)}
        for cube in cubes:
            if "-" in cube:
                values[tuple(map(marks.__getitem__, cube))] = 1
        names = [f"x{i}" for i in range(len(self._sources))]
        circuit = table_circuit(TruthTable(names, ["y"], values.reshape(-1, 1)))
        return self._builder.include(circuit, self._sources)[circuit.output_literals[0]]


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
