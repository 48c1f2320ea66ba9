"""A truth table as a factored sum of products. Functions are held as in `table_diagram`."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.table_diagram import all_rows, halves

Cube = tuple[int, ...]  # the literals of one product


class _TooManyCubes(Exception):
    pass


def cover_literal(
    builder: CircuitBuilder, variables: Sequence[int], lower: int, upper: int, max_cubes: int
) -> int | None:
    """Cover the ones or the zeros, whichever takes fewer literals; None if both take too many."""
    full = all_rows(len(variables))
    covers = {}
    for flip, (must, may) in enumerate([(lower, upper), (full ^ upper, full ^ lower)]):
        if (cubes := _irredundant_cover(variables, must, may, max_cubes)) is not None:
            covers[flip] = cubes
    if not covers:
        return None
    flip = min(covers, key=lambda flip: sum(map(len, covers[flip])))
    return _factor(builder, covers[flip]) ^ flip


def _irredundant_cover(
    variables: Sequence[int], lower: int, upper: int, max_cubes: int
) -> list[Cube] | None:
    """Minato, "Fast generation of irredundant sum-of-products forms from BDDs", 1992."""
    cubes: list[Cube] = []

    def cover(lower: int, upper: int, count: int, cube: Cube) -> int:
        """Add cubes that extend `cube`, and return the rows that they cover."""
        if not lower:
            return 0
        if upper == all_rows(count):
            cubes.append(cube)
            if len(cubes) > max_cubes:
                raise _TooManyCubes
            return upper
        (lower0, lower1), (upper0, upper1) = halves(lower, count), halves(upper, count)
        count -= 1
        low = cover(lower0 & ~upper1, upper0, count, (*cube, variables[count] ^ 1))
        high = cover(lower1 & ~upper0, upper1, count, (*cube, variables[count]))
        both = cover(lower0 & ~low | lower1 & ~high, upper0 & upper1, count, cube)
        return low | both | (high | both) << (1 << count)

    try:
        cover(lower, upper, len(variables), ())
    except _TooManyCubes:
        return None
    return cubes


def _factor(builder: CircuitBuilder, cubes: list[Cube]) -> int:
    """Take out the commonest literal, while one is shared. No cube contains another."""
    terms = []
    while len(cubes) > 1:
        literal, uses = Counter(chain.from_iterable(cubes)).most_common(1)[0]
        if uses == 1:
            break
        quotient = [tuple(x for x in cube if x != literal) for cube in cubes if literal in cube]
        terms.append(builder.and_(literal, _factor(builder, quotient)))
        cubes = [cube for cube in cubes if literal not in cube]
    return builder.any_([*terms, *(builder.all_(sorted(cube)) for cube in cubes)])
