"""Two circuits joined into one whose only output, the alarm, says that they disagree."""

from collections import defaultdict
from collections.abc import Sequence

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit

Delays = dict[tuple[int, bool], int]  # latches, by their next value and their initial one


def miter(first: Circuit, second: Circuit) -> Circuit:
    """Join ports by position. Gates that both circuits have are shared, and often cancel."""
    builder = CircuitBuilder()
    inputs = [builder.input(name) for name in first.inputs]
    delays: Delays = {}
    sides = [instance(builder, circuit, inputs, delays) for circuit in (first, second)]
    differences = [
        builder.and_(builder.xor(a, b), builder.or_(a_free, b_free) ^ 1)
        for (a, a_free), (b, b_free) in zip(*sides, strict=True)
    ]
    return builder.build({"alarm": builder.any_(differences)})


def is_silent(alarm: Circuit) -> bool:
    """Whether the alarm is the constant 0."""
    return alarm.output_literals[0] == FALSE


def instance(
    builder: CircuitBuilder, circuit: Circuit, inputs: Sequence[int], delays: Delays
) -> list[tuple[int, int]]:
    """Copy `circuit` with its latches. Return each output's value and don't-care.

    A latch that only delays an input is shared through `delays`, so that long lines cancel too.
    """
    first, nexts = 1 + len(inputs), circuit.latch_next.tolist()
    initials, readers = circuit.latch_initial.tolist(), defaultdict(list)
    for latch, literal in enumerate(nexts):
        readers[literal >> 1].append(latch)
    leaves, pending = dict(enumerate([FALSE, *inputs])), list(range(first))
    for node in pending:
        for latch in readers[node]:
            key = leaves[node] ^ (nexts[latch] & 1), initials[latch]
            if key not in delays:
                delays[key] = builder.latch(initials[latch])
            leaves[first + latch] = delays[key]
            pending.append(first + latch)
    latches = [leaves.get(first + i) or builder.latch(bit) for i, bit in enumerate(initials)]
    table = builder.include(circuit, [*inputs, *latches])
    for latch, next_value in zip(latches, nexts, strict=True):
        builder.connect(latch, table[next_value])
    ports = zip(circuit.output_literals.tolist(), circuit.dont_cares.tolist(), strict=True)
    return [(table[value], table[free]) for value, free in ports]
