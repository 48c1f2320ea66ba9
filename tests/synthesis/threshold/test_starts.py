import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mpcompile.model.builder import CircuitBuilder
from mpcompile.synthesis.threshold.arithmetic.carries import with_ripple_carries
from mpcompile.synthesis.threshold.arithmetic.cuts import match
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.mapping import map_circuit
from mpcompile.synthesis.threshold.shallow import map_shallow
from tests.reference import circuit_answers, every_pattern
from tests.strategies import circuits
from tests.synthesis.threshold.drafts import draft_answers

WIDE = Limits(math.inf, 255, strict=False)


def add(builder, a, b, c):
    half = builder.xor(a, b)
    return builder.xor(half, c), builder.or_(builder.and_(a, b), builder.and_(half, c))


@st.composite
def adder_trees(draw):
    """Columns of adders, with stray negations, taps and feeds from earlier results."""
    builder = CircuitBuilder()
    signals = [builder.input(f"x{i}") for i in range(7)]
    outputs, column = [], []
    seldom = st.integers(0, 7).map(lambda n: n == 7)
    for _ in range(draw(st.integers(1, 4))):
        column += draw(st.lists(st.sampled_from(signals), min_size=1, max_size=5, unique=True))
        carries = []
        while len(column) > 1:
            operands = [column.pop(0) ^ draw(seldom) if column else 0 for _ in range(3)]
            total, carry = add(builder, *operands)
            column.append(total)
            carries.append(carry)
            outputs += [result for result in (total, carry) if draw(seldom)]
        if not draw(seldom):
            outputs.append(column[0])
        if draw(seldom):
            signals.append(builder.and_(column[0], signals[0]))
        column = carries
    top = builder.all_(literal ^ draw(st.integers(0, 1)) for literal in outputs[-3:])
    return builder.build({f"y{i}": y for i, y in enumerate([*outputs, *column, top])})


@settings(max_examples=200)
@given(
    st.one_of(adder_trees(), circuits()),
    st.sampled_from([4, 5, 9, math.inf]),
    st.sampled_from([2, 3, 8, math.inf]),
)
def test_sums_are_rebuilt_rightly_and_within_the_limits(circuit, fanin, weight):
    draft = map_circuit(circuit, Limits(fanin, weight, strict=False), match(circuit))
    patterns = every_pattern(len(circuit.inputs))
    assert draft_answers(draft, patterns) == circuit_answers(circuit, patterns)
    assert all(len(unit.sources) <= fanin for unit in draft.units)
    assert all(abs(w) <= weight for unit in draft.units for w in unit.weights)


def test_a_look_ahead_adder_costs_what_a_ripple_adder_does():
    builder = CircuitBuilder()
    pairs = [(builder.input(f"a{i}"), builder.input(f"b{i}")) for i in range(5)]
    passes = [builder.xor(*pair) for pair in pairs]
    makes = [builder.and_(*pair) for pair in pairs]
    carries = [
        builder.any_(builder.all_([makes[j], *passes[j + 1 : i]]) for j in range(i))
        for i in range(6)
    ]
    sums = map(builder.xor, [*passes, 0], carries)
    adder = builder.build({f"s{i}": bit for i, bit in enumerate(sums)})
    rippling = with_ripple_carries(adder, match(adder))
    draft = map_circuit(rippling, WIDE, match(rippling))
    assert len(draft.units) == 6
    patterns = every_pattern(10)
    assert draft_answers(draft, patterns) == circuit_answers(adder, patterns)


@pytest.mark.parametrize("width", [3, 4, 6])
@given(circuits(max_inputs=7, max_gates=40))
def test_shallow_networks_compute_their_circuits(width, circuit):
    patterns = every_pattern(len(circuit.inputs))
    assert draft_answers(map_shallow(circuit, width), patterns) == circuit_answers(
        circuit, patterns
    )
