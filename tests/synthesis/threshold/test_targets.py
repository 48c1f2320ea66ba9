import csv
import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from tests.reference import circuit_answers, every_pattern, network_answers
from tests.strategies import circuits

DATA = Path(__file__).parent.parent.parent / "data"


def smallest(source, **options):
    return mp.compile(source, **{"target": "threshold", "timing": "hold"} | options)


def table_of(fires, care=None):
    inputs = [f"x{i}" for i in range(len(fires).bit_length() - 1)]
    return mp.TruthTable(inputs, ["y"], np.c_[fires], None if care is None else np.c_[care])


def names(count):
    return [f"x{i}" for i in range(count)]


def test_xor_is_an_and_that_inhibits_an_or():
    net = smallest("x1 xor x2")
    assert list(net.rows()) == [([1, 2], [1, 1], 2), ([1, 2, 3], [1, 1, -2], 1)]


def test_every_function_of_three_inputs_gets_its_true_minimum():
    for row in csv.DictReader((DATA / "minimal3.csv").read_text().splitlines()):
        fires = [int(bit) for bit in row["bits"]]
        net = smallest(table_of(fires))
        assert net.neuron_count == int(row["threshold"]), row["bits"]
        assert network_answers(net, every_pattern(3)) == [[bit] for bit in fires]


@pytest.mark.parametrize(
    ("name", "neurons"),
    {
        "parity8": 4,
        "parity16": 5,
        "majority15": 1,
        "comparator8": 1,
        "comparator16": 2,
        "adder8": 10,
        "adder32": 37,
        "popcount15": 4,
        "multiplier8": 95,
    }.items(),
)
def test_arithmetic_takes_a_neuron_for_each_bit_of_a_sum(name, neurons):
    path = DATA / "structured" / f"{name}.bench"
    net, circuit = smallest(path, max_fanin=None, effort=0), mp.load(path)
    assert net.neuron_count <= neurons
    patterns = np.random.default_rng(0).integers(0, 2, (20, len(net.inputs))).tolist()
    assert network_answers(net, patterns) == circuit_answers(circuit, patterns)


@pytest.mark.parametrize("inputs", [5, 9, 16])
def test_a_threshold_function_given_as_a_table_is_one_neuron(inputs):
    weights = np.random.default_rng(inputs).integers(-20, 21, inputs)
    fires = np.array(every_pattern(inputs)) @ weights >= weights.sum() // 2
    net = smallest(table_of(fires), effort=0)
    assert net.neuron_count == 1
    assert np.abs(net.weights).sum() <= np.abs(weights).sum()
    assert (mp.evaluate(net, every_pattern(inputs))[:, 0] == fires).all()


@pytest.mark.parametrize(("count", "least"), [(21, 11), (40, 7), (101, 51)])
def test_a_wide_vote_is_one_neuron(count, least):
    net = smallest(f"atleast({least}, {', '.join(names(count))})", max_fanin=None, effort=0)
    assert [row[1:] for row in net.rows()] == [([1] * count, least)]


def test_a_parity_takes_the_bits_of_its_count():
    net = smallest(f"parity({', '.join(names(127))})", max_fanin=None, effort=0)
    assert net.neuron_count == 7


def test_a_wide_and_takes_as_few_neurons_as_the_fan_in_allows():
    text = " and ".join(names(20))
    assert [smallest(text, max_fanin=n, effort=0).neuron_count for n in (3, 11, 20)] == [10, 2, 1]


def test_dont_cares_turn_a_tangle_into_one_neuron():
    rng, rows = random.Random(0), np.array(every_pattern(7))
    fires = rows @ [3, -2, 5, 1, 1, -4, 2] >= 3
    assert smallest(table_of(fires, [rng.random() < 0.4 for _ in rows])).neuron_count == 1


@settings(max_examples=40)
@given(
    circuits(max_inputs=6, max_gates=25),
    st.sampled_from([2, 3, 5, None]),
    st.sampled_from([1, 2, 7, None]),
    st.sampled_from(["hold", "stream"]),
    st.sampled_from(["neurons", "latency"]),
)
def test_networks_are_right_and_within_the_limits(circuit, fanin, weight, timing, goal):
    options = {"timing": timing, "minimize": goal, "effort": 1}
    net = smallest(circuit, max_fanin=fanin, max_weight=weight, **options)
    patterns = every_pattern(len(circuit.inputs))
    assert network_answers(net, patterns) == circuit_answers(circuit, patterns)
    assert np.diff(net.starts).max() <= (fanin or np.inf)
    assert np.abs(net.weights).max(initial=0) <= (weight or np.inf)
    if goal == "neurons":
        assert net.neuron_count <= mp.compile(circuit, **options).neuron_count


@settings(max_examples=30)
@given(circuits(max_inputs=6, max_gates=25), st.sampled_from(["hold", "stream"]))
def test_mp_neurons_obey_mcculloch_and_pitts(circuit, timing):
    net = mp.compile(circuit, "mp", timing, effort=1)
    patterns = every_pattern(len(circuit.inputs))
    assert network_answers(net, patterns) == circuit_answers(circuit, patterns)
    for _, weights, threshold in net.rows():
        assert len({weight for weight in weights if weight > 0}) <= 1
        for active in product((0, 1), repeat=len(weights)):
            if any(on and weight < 0 for on, weight in zip(active, weights, strict=True)):
                assert np.dot(active, weights) < threshold


def test_mp_has_votes_with_vetoes_at_any_fan_in():
    assert mp.compile("atleast(2, a, b, c, d) and not e", "mp").neuron_count == 1
    assert mp.compile(" or ".join(names(40)), "mp", effort=0).neuron_count == 1


def test_least_latency_gives_up_neurons_for_steps():
    adder = DATA / "structured" / "adder8.bench"
    small, shallow = (smallest(adder, minimize=goal, effort=1) for goal in ("neurons", "latency"))
    assert shallow.latency <= 3 < small.latency
    assert small.neuron_count < shallow.neuron_count


def test_the_same_options_give_the_same_network():
    multiplier = DATA / "structured" / "multiplier8.bench"
    assert smallest(multiplier, effort=1, max_fanin=6) == smallest(
        multiplier, effort=1, max_fanin=6
    )
