import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mpcompile.lowering.sums import Sums, at_least
from mpcompile.model.builder import CircuitBuilder
from tests.reference import circuit_answers, every_pattern

WEIGHTS = st.integers(-9, 9) | st.integers(-(2**70), 2**70)


def with_inputs(count):
    builder = CircuitBuilder()
    return builder, [builder.input(f"x{i}") for i in range(count)]


def dot(weights, row):
    return sum(weight * bit for weight, bit in zip(weights, row, strict=True))


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 13), WEIGHTS), max_size=10), WEIGHTS)
def test_repeated_negated_and_constant_literals_sum_exactly(terms, threshold):
    builder, _ = with_inputs(6)
    fires = at_least(builder, [x for x, _ in terms], [w for _, w in terms], threshold)
    patterns = every_pattern(6)
    sums = [sum(w * ([0, *row][x >> 1] ^ x & 1) for x, w in terms) for row in patterns]
    assert circuit_answers(builder.build({"y": fires}), patterns) == [
        [s >= threshold] for s in sums
    ]


@pytest.mark.parametrize(("fanin", "bits"), [(12, 4), (20, 8), (40, 70), (1000, 1), (1000, 6)])
def test_wide_neurons_are_small_and_exact_at_the_threshold(fanin, bits):
    rng = random.Random(fanin)
    weights = [rng.choice([-1, 1]) * rng.randrange(1, 2**bits) for _ in range(fanin)]
    patterns = [[rng.getrandbits(1) for _ in weights] for _ in range(6)]
    for threshold in (dot(weights, patterns[0]), dot(weights, patterns[0]) + 1):
        builder, inputs = with_inputs(fanin)
        circuit = builder.build({"y": at_least(builder, inputs, weights, threshold)})
        assert len(circuit.gates) < 10 * fanin * bits
        expected = [[dot(weights, row) >= threshold] for row in patterns]
        assert circuit_answers(circuit, patterns) == expected


@settings(max_examples=150)
@given(st.lists(st.integers(-4, 4), min_size=3, max_size=5), st.integers(-6, 6), st.data())
def test_a_neuron_that_rereads_another_neurons_sum_is_exact(weights, first, data):
    scale, second = data.draw(st.integers(-2, 2)), data.draw(st.integers(-8, 8))
    back = scale * data.draw(st.sampled_from([-8, -4, -2, -1, 1, 3]))
    builder, inputs = with_inputs(len(weights))
    sums = Sums(builder)
    high = sums.at_least(inputs, weights, first)
    low = sums.at_least([*inputs, high], [*(scale * w for w in weights), back], second)
    patterns = every_pattern(len(weights))
    totals = [dot(weights, row) for row in patterns]
    expected = [[scale * s + back * (s >= first) >= second] for s in totals]
    assert circuit_answers(builder.build({"y": low}), patterns) == expected


def test_neurons_that_spell_out_a_sum_cost_one_adder():
    weights = [2**place for place in range(7)] * 2
    builder, inputs = with_inputs(14)
    sums, bits = Sums(builder), {}
    for place in reversed(range(8)):
        less = [-(2**higher) for higher in bits]
        bits[place] = sums.at_least([*inputs, *bits.values()], weights + less, 2**place)
    circuit = builder.build({f"s{place}": bits[place] for place in range(8)})
    assert len(circuit.gates) <= 7 * 10
    patterns = every_pattern(14)[::97]
    expected = [[dot(weights, row) >> place & 1 for place in range(8)] for row in patterns]
    assert circuit_answers(circuit, patterns) == expected
