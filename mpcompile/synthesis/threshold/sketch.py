"""The search's working copy of a network, whose nodes keep their numbers as neurons come and go."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from mpcompile.model.circuit import FALSE, TRUE
from mpcompile.synthesis.draft import Draft, Unit

Terms = Iterable[tuple[int, int]]  # (literal, weight)


@dataclass
class Sketch:
    """Numbered like a draft, but for gaps. `units` is in topological order, and none is dead.

    An output with don't-cares is observed through a hidden unit, which fires on "output and not
    don't-care". A rewrite that keeps what is observed then makes use of them unawares.
    """

    input_count: int
    units: dict[int, Unit]
    outputs: list[int]
    observed: list[int]
    hidden: frozenset[int] = frozenset()
    times: dict[int, int] = field(default_factory=dict)  # a schedule, for searches that keep one

    @classmethod
    def of(cls, draft: Draft) -> "Sketch":
        units = dict(enumerate(draft.units, draft.first_unit))
        return cls(draft.input_count, units, draft.outputs, draft.outputs).sorted()

    @property
    def next_node(self) -> int:
        return max(self.units, default=self.input_count) + 1

    @property
    def size(self) -> int:
        return len(self.units) - len(self.hidden)

    @property
    def is_minimal(self) -> bool:
        """Whether every neuron left is an output."""
        return self.hidden.union(self.outputs).issuperset(self.units)

    def levels(self) -> dict[int, int]:
        """Per node, the earliest step at which it can fire."""
        level = dict.fromkeys(range(self.input_count + 1), 0)
        for node, unit in self.units.items():
            level[node] = 1 + max(map(level.__getitem__, unit.sources), default=0)
        return level

    @property
    def depth(self) -> int:
        return max(map(self.levels().__getitem__, self.outputs))

    def sorted(self, rng: Random | None = None) -> "Sketch":
        """Order the live units depth first, so that neighbours in the order are related."""
        units: dict[int, Unit] = {}
        pending = self.observed[::-1]
        if rng:
            turn = rng.randrange(len(pending))
            pending = (pending[turn:] + pending[:turn])[:: rng.choice((1, -1))]
        entered = set(range(self.input_count + 1))
        while pending:
            if (node := pending.pop()) < 0:
                units[~node] = self.units[~node]
            elif node not in entered:
                entered.add(node)
                sources = list(self.units[node].sources)
                if rng:
                    rng.shuffle(sources)
                pending += [~node, *sources]
        return replace(self, units=units, hidden=self.hidden.intersection(units))

    def guarded(self, free: Draft) -> "Sketch":
        """Observe each output only where the same output of `free` is 0."""
        first = free.first_unit
        number = [*range(first), *range(self.next_node, self.next_node + len(free.units))]
        hidden = {
            number[node]: unit._replace(sources=tuple(number[s] for s in unit.sources))
            for node, unit in enumerate(free.units, first)
        }
        observed = []
        for output, dont_care in zip(self.outputs, free.outputs, strict=True):
            if output < first or (dont_care >= first and free.units[dont_care - first] == NEVER):
                observed.append(output)
            else:
                observed.append(self.next_node + len(hidden))
                hidden[observed[-1]] = Unit((output, number[dont_care]), (1, -1), 1)
        units = self.units | hidden
        return replace(self, units=units, observed=observed, hidden=frozenset(hidden)).sorted()

    def draft(self) -> Draft:
        units = replace(self, observed=self.outputs).sorted().units
        number = {old: new for new, old in enumerate([*range(self.input_count + 1), *units])}
        return Draft(
            self.input_count,
            [u._replace(sources=tuple(number[s] for s in u.sources)) for u in units.values()],
            [number[node] for node in self.outputs],
        )


NEVER = Unit((), (), 1)


class DraftBuilder:
    """Makes units that read literals, as in a circuit: a weight's sign absorbs any negation."""

    def __init__(self, input_count: int) -> None:
        self.input_count = input_count
        self._literals: dict[Unit, int] = {}

    def add(self, terms: Terms, threshold: int) -> int:
        """Return the literal for  sum(weight * literal) >= threshold."""
        unit = over_nodes(terms, threshold)
        lowest = sum(weight for weight in unit.weights if weight < 0)
        if unit.threshold <= lowest:
            return TRUE
        if unit.threshold > sum(unit.weights) - lowest:
            return FALSE
        if len(unit.sources) == 1:
            return 2 * unit.sources[0] + (lowest < 0)
        flip = unit.threshold <= 0  # units are kept silent on all-zero input
        fresh = 2 * (1 + self.input_count + len(self._literals))
        return self._literals.setdefault(negated(unit) if flip else unit, fresh) + flip

    def include(self, draft: Draft) -> list[int]:
        """Copy `draft`, and return the literals of its outputs."""
        literals = [TRUE, *range(2, 2 * draft.first_unit, 2)]
        for sources, weights, threshold in draft.units:
            terms = zip(map(literals.__getitem__, sources), weights, strict=True)
            literals.append(self.add(terms, threshold))
        return [literals[node] for node in draft.outputs]

    def build(self, outputs: Sequence[int], turn: bool = True) -> Draft:
        """`turn` over the units whose outputs are negated, or else add inverters."""
        first, wanted = 1 + self.input_count, set(outputs)
        turnable = (lit for lit in wanted if lit & 1 and lit > 2 * first and lit ^ 1 not in wanted)
        flipped = {literal >> 1 for literal in turnable if turn}
        units = []
        for node, unit in enumerate(self._literals, first):
            if not flipped.isdisjoint(unit.sources):
                literals = (2 * source + (source in flipped) for source in unit.sources)
                unit = over_nodes(zip(literals, unit.weights, strict=True), unit.threshold)
            units.append(negated(unit) if node in flipped else unit)
        carriers = {}
        for literal in dict.fromkeys(outputs):
            if literal > TRUE and (not literal & 1 or literal >> 1 in flipped):
                carriers[literal] = literal >> 1
            else:
                carriers[literal] = first + len(units)
                units.append(over_nodes([(literal, 1)], 1))
        return Sketch.of(Draft(self.input_count, units, [carriers[o] for o in outputs])).draft()


def tidy(draft: Draft) -> Draft:
    """Fold constants, buffers, inverters and twins."""
    builder = DraftBuilder(draft.input_count)
    return builder.build(builder.include(draft))


def over_nodes(terms: Terms, threshold: int) -> Unit:
    row: dict[int, int] = {}
    for literal, weight in terms:
        if literal & 1:
            threshold, weight = threshold - weight, -weight
        if literal > TRUE:
            row[literal >> 1] = row.get(literal >> 1, 0) + weight
    sources = tuple(sorted(filter(row.__getitem__, row)))
    return Unit(sources, tuple(row[source] for source in sources), threshold)


def negated(unit: Unit) -> Unit:
    return Unit(unit.sources, tuple(-weight for weight in unit.weights), 1 - unit.threshold)
