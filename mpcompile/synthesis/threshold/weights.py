"""The smallest weights for what each neuron computes."""

from dataclasses import replace
from functools import lru_cache

from mpcompile.model.table import all_patterns
from mpcompile.proof.separability import smallest_weights
from mpcompile.synthesis.draft import Draft, Unit
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.sketch import Sketch

MAX_FANIN = 10  # a wider neuron keeps the weights of the search's linear program


def with_smallest_weights(draft: Draft, limits: Limits) -> Draft:
    return Sketch.of(replace(draft, units=[_lightest(u, limits) for u in draft.units])).draft()


def _lightest(unit: Unit, limits: Limits) -> Unit:
    if len(unit.sources) > MAX_FANIN or max(map(abs, unit.weights), default=0) <= 1:
        return unit
    # Negating and sorting the sources makes many neurons the same problem.
    terms = sorted(zip(unit.weights, unit.sources, strict=True), key=lambda term: -abs(term[0]))
    negative = sum(weight for weight, _ in terms if weight < 0)
    found = _solve(tuple(abs(weight) for weight, _ in terms), unit.threshold - negative)
    if not found or not limits.allow(*found) or sum(found[0]) >= sum(map(abs, unit.weights)):
        return unit
    row = {
        s: new if old > 0 else -new for new, (old, s) in zip(found[0], terms, strict=True) if new
    }
    sources = tuple(sorted(row))
    threshold = found[1] + sum(weight for weight in row.values() if weight < 0)
    return Unit(sources, tuple(row[source] for source in sources), threshold)


@lru_cache(maxsize=4096)
def _solve(weights: tuple[int, ...], threshold: int) -> tuple[tuple[int, ...], int] | None:
    patterns = all_patterns(len(weights))
    return smallest_weights(patterns, patterns @ weights >= threshold)
