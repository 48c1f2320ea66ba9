"""The two sides of a comparison, and the circuits that stand for them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from mpcompile.lowering.networks import behaviour
from mpcompile.lowering.retiming import LooksAheadError
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit
from mpcompile.model.network import Network
from mpcompile.proof.equivalence import Budget, Finding, decide
from mpcompile.proof.hand_set import HandSet
from mpcompile.proof.miter import instance
from mpcompile.proof.ports import Ports, absent, with_ports
from mpcompile.proof.rounding import rounded

_MAX_LAG = 1_000


@dataclass(frozen=True)
class Side:
    logic: Circuit | Network
    ports: Ports
    title: str
    is_formula: bool = False  # whether the title is the function itself
    hand_made: bool = False
    hand_set: HandSet | None = None  # the numbers as typed, if `logic` is made from such

    def but(self, **changes: Any) -> "Side":
        return replace(self, **changes)


class Outcome(NamedTuple):
    finding: Finding
    ports: Ports
    timed: bool  # whether a witness is a sequence
    lag: int  # the wrong answer is to the pattern this far before the witness's last


def compare_sides(first: Side, second: Side, budget: Budget) -> Outcome:
    inputs = (*first.ports.inputs, *absent(second.ports.inputs, first.ports.inputs))
    ports = Ports(inputs, first.ports.outputs)
    answers = [_answers(side.logic) for side in (first, second)]
    lag = max(own_lag for _, own_lag in answers)
    a, b = (
        with_ports(_delayed(circuit, own_lag, lag).replace(**side.ports._asdict()), ports)
        for side, (circuit, own_lag) in zip((first, second), answers, strict=True)
    )
    return Outcome(decide(a, b, budget), ports, a.has_memory or b.has_memory, lag)


def _answers(logic: Circuit | Network) -> tuple[Circuit, int]:
    """Return a circuit for the answers, and by how many ticks it gives them late.

    A network's answer may be spoilt by patterns that follow it, which no circuit can foresee.
    """
    if isinstance(logic, Circuit):
        return logic, 0
    logic = rounded(logic)
    try:
        return behaviour(logic), 0
    except LooksAheadError:
        lag, step = divmod(logic.latency - 1, logic.period)
        if lag > _MAX_LAG:
            raise
        return behaviour(logic.replace(latency=step + 1)), lag


def _delayed(circuit: Circuit, own_lag: int, lag: int) -> Circuit:
    """Make the answers `lag` ticks late in all. Those before the first are don't-cares."""
    if not lag:
        return circuit
    builder = CircuitBuilder()

    def delay(literal: int, ticks: int, initial: bool = False) -> int:
        for _ in range(ticks):
            builder.connect(later := builder.latch(initial), literal)
            literal = later
        return literal

    ends = instance(builder, circuit, [*map(builder.input, circuit.inputs)], {})
    early, values, frees = delay(FALSE, lag, initial=True), {}, {}
    for name, (value, free) in zip(circuit.outputs, ends, strict=True):
        values[name] = delay(value, lag - own_lag)
        frees[name] = builder.or_(early, free and delay(free, lag - own_lag))
    return builder.build(values, frees)
