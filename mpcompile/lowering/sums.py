"""Whether a weighted sum reaches a threshold, as gates."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import gcd
from operator import itemgetter

from mpcompile.lowering.adders import Term, binary_sum, sum_reaches
from mpcompile.lowering.decisions import decide
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE

NODES_PER_ADDER = 2  # a full adder costs about as much as this many decision nodes

Sum = dict[int, int]  # weights by plain literal; the constant term is under TRUE


def at_least(
    builder: CircuitBuilder, literals: Iterable[int], weights: Iterable[int], threshold: int
) -> int:
    """Return a literal that is true when the weighted sum of `literals` reaches `threshold`."""
    return Sums(builder).at_least(literals, weights, threshold)


class Sums:
    """Lowers the neurons of one network, which may share their sums.

    Neurons that give a sum in binary each read that sum, less the higher bits. The sum is added
    once, the higher bits cancel, and each neuron is left with one of the adder's own bits.
    """

    def __init__(self, builder: CircuitBuilder) -> None:
        self.builder = builder
        self._tests: dict[int, tuple[int, list[Term], int]] = {}  # by the plain literal
        self._bits: dict[int, list[int]] = {}

    def at_least(self, literals: Iterable[int], weights: Iterable[int], threshold: int) -> int:
        total: Sum = {TRUE: -int(threshold)}
        _add(total, zip(map(int, literals), map(int, weights), strict=True))
        for literal in [literal for literal in total if literal in self._tests]:
            self._reuse(total, literal)
        terms, threshold = _positive(total)
        fires = _test(self.builder, terms, threshold)
        if len(terms) > 2 and fires > TRUE:
            self._tests.setdefault(fires & ~1, (fires, terms, threshold))
        return fires

    def _reuse(self, total: Sum, plain: int) -> None:
        """If `total` holds a multiple of an earlier neuron's sum, put that sum's bits instead."""
        fires, terms, threshold = self._tests[plain]
        scale = _weight(total, terms[0][0]) // terms[0][1]
        if not scale or any(_weight(total, x) != scale * weight for x, weight in terms):
            return
        # Padded so, the sum has that neuron for its top bit.
        places = max(threshold - 1, sum(weight for _, weight in terms) - threshold).bit_length()
        padded = [*terms, (TRUE, 2**places - threshold)]
        if plain not in self._bits:
            self._bits[plain] = [*binary_sum(self.builder, padded)[:places], fires]
        _add(total, [(literal, -scale * weight) for literal, weight in padded])
        _add(total, [(bit, scale << place) for place, bit in enumerate(self._bits[plain])])


def _add(total: Sum, terms: Iterable[tuple[int, int]]) -> None:
    for literal, weight in terms:
        if literal & 1:  # not x is 1 - x
            total[TRUE] += weight
            literal, weight = literal ^ 1, -weight
        if literal != FALSE:
            total[literal] = total.get(literal, 0) + weight


def _weight(total: Sum, literal: int) -> int:
    return total.get(literal & ~1, 0) * (-1 if literal & 1 else 1)


def _positive(total: Sum) -> tuple[list[Term], int]:
    """Restate  total >= 0  in the least positive weights, heaviest first, and a threshold."""
    signed = sorted(item for item in total.items() if item[1] and item[0] != TRUE)
    threshold = -total[TRUE] - sum(weight for _, weight in signed if weight < 0)
    unit = gcd(*(weight for _, weight in signed)) or 1
    terms = [(literal ^ (weight < 0), abs(weight) // unit) for literal, weight in signed]
    return sorted(terms, key=itemgetter(1), reverse=True), -(-threshold // unit)


def _test(builder: CircuitBuilder, terms: Sequence[Term], threshold: int) -> int:
    """Peel off the terms that decide alone, as plain ORs and ANDs; then weigh the others."""
    rest = sum(weight for _, weight in terms)
    peeled: list[tuple[bool, int]] = []
    for literal, weight in terms:
        suffices, needed = weight >= threshold, rest - weight < threshold
        if not 0 < threshold <= rest or not (suffices or needed):
            break
        peeled.append((suffices, literal))
        rest -= weight
        threshold -= 0 if suffices else weight
    if 0 < threshold <= rest:
        others = terms[len(peeled) :]
        most = NODES_PER_ADDER * sum(weight.bit_count() for _, weight in others)
        fires = decide(builder, others, threshold, most) or sum_reaches(builder, others, threshold)
    else:
        fires = TRUE if threshold <= 0 else FALSE
    for suffices, group in groupby(reversed(peeled), itemgetter(0)):
        join = builder.any_ if suffices else builder.all_
        fires = join([*(literal for _, literal in group), fires])
    return fires
