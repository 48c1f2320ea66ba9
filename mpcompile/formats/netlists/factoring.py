"""Algebraic factoring of a sum of products: QUICK_FACTOR of Brayton, Rudell et al. (MIS, 1987)."""

from collections import Counter
from collections.abc import Generator, Iterable
from itertools import chain

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import TRUE

Cube = frozenset[int]  # of literals
Cover = list[Cube]

_PASSES = 200  # over each literal, after which what is left stays a plain sum


def factored(builder: CircuitBuilder, cubes: Iterable[Cube]) -> int:
    """Return the literal that is true where all the literals of some cube are."""
    whole = list(dict.fromkeys(cubes))
    work = _PASSES * sum(map(len, whole))

    def factor(cover: Cover) -> Generator[Cover, int, int]:
        """Yield each cover whose literal is needed, in place of a recursive call."""
        nonlocal work
        if not all(cover):
            return TRUE
        terms = []
        while len(cover) > 1 and work > 0:
            counts = Counter(chain(*cover))
            work -= counts.total()
            if max(counts.values()) == 1:
                break
            first, second = _factors(cover, counts)
            used = {a | b for a in first for b in second}
            cover = [cube for cube in cover if cube not in used]
            terms.append(builder.and_((yield first), (yield second)))
        return builder.any_([*terms, *(builder.all_(sorted(cube)) for cube in cover)])

    stack, result = [factor(whole)], None
    while True:
        try:
            stack.append(factor(next(stack[-1]) if result is None else stack[-1].send(result)))
            result = None
        except StopIteration as done:
            stack.pop()
            result = done.value
            if not stack:
                return result


def _factors(cover: Cover, counts: Counter[int]) -> tuple[Cover, Cover]:
    """Return two covers whose product is part of `cover`, in which some literal repeats."""
    divisor = _quotient(cover, _kernel(cover, counts))
    if len(divisor) > 1:
        first = _cube_free(divisor)
        divisor = _quotient(cover, first)
        if not Cube.intersection(*divisor):
            return first, divisor
    literal = max(sorted(Cube.intersection(*divisor)), key=counts.__getitem__)
    common = [Cube.intersection(*(cube for cube in cover if literal in cube))]
    return common, _quotient(cover, common)


def _kernel(cover: Cover, counts: Counter[int]) -> Cover:
    """Divide by repeated literals until none repeats."""
    while repeated := [(count, literal) for literal, count in counts.items() if count > 1]:
        _, literal = min(repeated)
        cover = _cube_free([cube for cube in cover if literal in cube])
        counts = Counter(chain(*cover))
    return cover


def _cube_free(cover: Cover) -> Cover:
    common = Cube.intersection(*cover)
    return [cube - common for cube in cover]


def _quotient(cover: Cover, divisor: Cover) -> Cover:
    first, *others = divisor
    quotient = [cube - first for cube in cover if first <= cube]
    cubes = set(cover) if others else set()
    return [q for q in quotient if all(not q & d and q | d in cubes for d in others)]
