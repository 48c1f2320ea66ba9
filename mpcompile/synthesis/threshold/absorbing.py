"""Merging a neuron into its only reader by algebra alone, which costs next to nothing.

Any threshold function ANDed with a literal is another: give the literal more weight than the rest
can spare. Negating everything gives the same for OR, so a chain of ANDs and ORs folds into one
neuron until its weights, which grow like Fibonacci numbers, reach the limit.
"""

from collections import Counter
from dataclasses import replace

from mpcompile.synthesis.draft import Unit
from mpcompile.synthesis.threshold.kernel.state import MAX_DIVISORS
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.sketch import Sketch, negated, over_nodes


def absorbed(sketch: Sketch, limits: Limits) -> Sketch:
    units = dict(sketch.units)
    uses = Counter(sketch.outputs)
    uses.update(source for unit in units.values() for source in unit.sources)
    for node, unit in sketch.units.items():
        if len(unit.sources) >= MAX_DIVISORS:
            continue
        for source in unit.sources:
            if source in units and uses[source] == 1:
                merged = _merged(units[node], source, units[source])
                if merged and len(merged.sources) < MAX_DIVISORS and limits.allow(*merged[1:]):
                    units[node] = merged
    return replace(sketch, units=units).sorted()


def _merged(reader: Unit, node: int, unit: Unit) -> Unit | None:
    """Return `reader` with `unit` in place of its source `node`, if one of the two is an AND."""
    for flip in (False, True):
        whole = negated(reader) if flip else reader
        row = dict(zip(whole.sources, whole.weights, strict=True))
        weight = row.pop(node, 0)
        if abs(weight) > _spare(whole):  # `whole` is the AND of this source and the rest
            rest = Unit(tuple(row), tuple(row.values()), whole.threshold - max(weight, 0))
            inner = unit if weight > 0 else negated(unit)
            if both := _conjunction(inner, rest) or _conjunction(rest, inner):
                return negated(both) if flip else both
    return None


def _spare(unit: Unit) -> int:
    """By how much the sum can pass the threshold."""
    return sum(weight for weight in unit.weights if weight > 0) - unit.threshold


def _conjunction(general: Unit, plain: Unit) -> Unit | None:
    """Return `general` AND `plain`, if `plain` is an AND of literals."""
    if _spare(general) < 0 or not all(0 <= _spare(plain) < abs(w) for w in plain.weights or [0]):
        return None
    heavy = _spare(general) + 1
    terms = [(2 * s, w) for s, w in zip(general.sources, general.weights, strict=True)]
    terms += [(2 * s + (w < 0), heavy) for s, w in zip(plain.sources, plain.weights, strict=True)]
    return over_nodes(terms, general.threshold + heavy * len(plain.sources))
