"""Two circuits joined into one whose only output, the alarm, says that they disagree."""

from collections.abc import Sequence

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit


def miter(first: Circuit, second: Circuit) -> Circuit:
    """Join ports by position. Gates that both circuits have are shared, and often cancel."""
    builder = CircuitBuilder()
    inputs = [builder.input(name) for name in first.inputs]
    sides = [instance(builder, circuit, inputs) for circuit in (first, second)]
    differences = [
        builder.and_(builder.xor(a, b), builder.or_(a_free, b_free) ^ 1)
        for (a, a_free), (b, b_free) in zip(*sides, strict=True)
    ]
    return builder.build({"alarm": builder.any_(differences)})


def is_silent(alarm: Circuit) -> bool:
    """Whether the alarm is the constant 0."""
    return alarm.output_literals[0] == FALSE


def instance(
    builder: CircuitBuilder, circuit: Circuit, inputs: Sequence[int]
) -> list[tuple[int, int]]:
    """Copy `circuit` with its latches. Return each output's value and don't-care."""
    latches = [builder.latch(initial) for initial in circuit.latch_initial.tolist()]
    table = builder.include(circuit, [*inputs, *latches])
    for latch, next_value in zip(latches, circuit.latch_next.tolist(), strict=True):
        builder.connect(latch, table[next_value])
    ports = zip(circuit.output_literals.tolist(), circuit.dont_cares.tolist(), strict=True)
    return [(table[value], table[free]) for value, free in ports]
