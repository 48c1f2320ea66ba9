"""A threshold test as a reduced ordered decision diagram.

After Abio et al., "A New Look at BDDs for Pseudo-Boolean Constraints" (2012): each node stands
for the whole interval of thresholds that give the same function of the terms still to come.
"""

from bisect import bisect_left, insort
from collections.abc import Sequence
from itertools import accumulate

from mpcompile.lowering.adders import Term
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE

Interval = tuple[int, int, int]  # the highest threshold, the lowest, and their node


def decide(builder: CircuitBuilder, terms: Sequence[Term], threshold: int, most: int) -> int | None:
    """Return a literal for the test, or None, with nothing built, if it takes over `most` nodes.

    The threshold is from 1 to the sum of the weights.
    """
    rests = [*accumulate((weight for _, weight in reversed(terms)), initial=0)][::-1]
    far = 2 * rests[0]
    levels: list[list[Interval]] = [[(0, -far, TRUE), (far, rest + 1, FALSE)] for rest in rests]
    nodes: list[tuple[int, int, int]] = []

    def find(level: int, need: int) -> Interval | None:
        interval = levels[level][bisect_left(levels[level], (need,))]
        return interval if interval[1] <= need else None

    pending = [(0, threshold)]
    while pending:
        level, need = pending[-1]
        literal, weight = terms[level]
        if not (on := find(level + 1, need - weight)):
            pending.append((level + 1, need - weight))
        elif not (off := find(level + 1, need)):
            pending.append((level + 1, need))
        elif len(nodes) == most:
            return None
        else:
            nodes.append((literal, on[2], off[2]))
            node = on[2] if on[2] == off[2] else len(nodes) + TRUE
            insort(levels[level], (min(on[0] + weight, off[0]), max(on[1] + weight, off[1]), node))
            pending.pop()
    built = [FALSE, TRUE]
    for literal, then, otherwise in nodes:
        # Weights are positive, so whatever fires without the literal fires with it too.
        built.append(builder.or_(builder.and_(literal, built[then]), built[otherwise]))
    return built[node]
