import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats.mpn import write_mpn
from mpcompile.model.builder import CircuitBuilder
from tests.reference import circuit_answers, every_pattern, network_answers
from tests.strategies import circuits

TIMINGS = st.sampled_from(["stream", "hold"])


def test_xor_is_the_textbook_network():
    net = mp.compile("x1 xor x2")
    assert "".join(write_mpn(net)) == (
        "inputs: x1 x2\n"
        "z1 = 2*x1 - x2 >= 2\n"
        "z2 = 2*x2 - x1 >= 2\n"
        "y = 2*z1 + 2*z2 >= 2\n"
        "outputs: y\n"
    )
    assert (net.latency, net.period, net.checked) == (2, 1, "proved on all 4 patterns")


@given(circuits(), TIMINGS)
def test_any_circuit_becomes_and_or_and_not_neurons_that_compute_it(circuit, timing):
    net = mp.compile(circuit, timing=timing, optimize=False)
    patterns = every_pattern(len(circuit.inputs))
    expected = circuit_answers(circuit, patterns)
    assert network_answers(net, patterns) == expected
    assert net.has_bias == any(expected[0])
    for _, weights, threshold in net.rows():
        assert threshold == 2
        assert weights in ([1, 1], [2, 2], [2, -1], [2], [])


@pytest.mark.parametrize("timing", ["stream", "hold"])
@pytest.mark.parametrize("target", ["gates", "mp", "threshold"])
def test_outputs_may_be_inputs_constants_or_the_same(target, timing):
    net = mp.compile("p = a; q = a; one = 1; zero = 0; n = not a; m = not a", target, timing)
    assert network_answers(net, [[0], [1]]) == [[0, 0, 1, 0, 1, 1], [1, 1, 1, 0, 0, 0]]
    assert (net.neuron_count, net.latency, net.period) == (4, 1, 1)


def test_neurons_take_the_names_of_outputs_and_of_the_source():
    net = mp.compile("both = a and b; z1 = both or (c and d); carry = both; outputs: z1, carry")
    assert sorted(net.neurons) == ["both", "carry", "z1", "z2"]


def test_names_that_we_choose_avoid_the_users():
    builder = CircuitBuilder()
    a, a_d1, z1, a_out = map(builder.input, ["a", "a_d1", "z1", "a_out"])
    deep = builder.and_(builder.and_(builder.and_(a_d1, z1), a_out), a)
    net = mp.compile(builder.build({"a": a, "y": deep}), optimize=False)
    assert network_answers(net, [[1, 1, 1, 1], [1, 0, 1, 1]]) == [[1, 1], [1, 0]]
    assert net.names[net.output_nodes[0]] == "a_out_"


def test_a_network_compiles_to_another_target():
    net = mp.compile(mp.compile("majority(a, b, c)"), "threshold")
    assert net.neuron_count == 1
    assert network_answers(net, every_pattern(3)) == [[sum(p) > 1] for p in every_pattern(3)]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"target": "nand"}, "target must be one of gates, mp, threshold"),
        ({"effort": 10}, "effort must be from 0 to 9"),
        ({"max_fanin": 1}, "max_fanin must be a whole number from 2 up"),
    ],
)
def test_a_bad_option_is_named(option, message):
    with pytest.raises(mp.Error, match=message):
        mp.compile("a and b", **option)
