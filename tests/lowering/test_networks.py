import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mpcompile.errors import Error
from mpcompile.lowering.networks import answers_settled, behaviour, settled, stepped
from mpcompile.lowering.retiming import LooksAheadError
from mpcompile.model.wiring import Neuron, wire
from tests.reference import circuit_answers, every_pattern, network_answers, step_network
from tests.strategies import networks


def rows(net, rng, count=10):
    return [[rng.getrandbits(1) for _ in net.inputs] for _ in range(count)]


def relays(source, count, name="r"):
    names = [source, *(f"{name}{i}" for i in range(1, count + 1))]
    return [Neuron(names[i + 1], [(names[i], 2)], 2) for i in range(count)]


@given(networks())
def test_settled_is_the_value_after_a_long_hold(net):
    patterns = every_pattern(len(net.inputs))
    held = [step_network(net, [row] * (net.neuron_count + 2))[-1] for row in patterns]
    expected = [[values[node] for node in net.output_nodes] for values in held]
    assert circuit_answers(settled(net), patterns) == expected


@given(networks(feedback=True), st.randoms(use_true_random=True))
def test_stepped_is_exact_at_every_step(net, rng):
    stimulus = rows(net, rng)
    expected = [[values[n] for n in net.output_nodes] for values in step_network(net, stimulus)]
    assert circuit_answers(stepped(net), stimulus) == expected


@settings(max_examples=250)
@given(
    networks() | networks(feedback=True) | networks(feedback=True, numbers=st.integers(1, 2)),
    st.integers(0, 6),
    st.integers(1, 5),
    st.randoms(use_true_random=True),
)
def test_behaviour_keeps_the_timing_contract_from_the_first_pattern(net, latency, period, rng):
    net = net.replace(latency=latency, period=period)
    patterns = rows(net, rng)
    try:
        circuit = behaviour(net)
    except LooksAheadError:
        assert latency > period
    else:
        assert circuit_answers(circuit, patterns) == network_answers(net, patterns)


@pytest.mark.parametrize("weights", [(1, 1), (2, 2), (2, -1), (-1, 2)])
def test_a_gate_neuron_is_one_gate_and_a_relay_none(weights):
    gate = Neuron("y", zip(["r50", "q50"], weights, strict=True), 2)
    net = wire(["a", "b"], [*relays("a", 50), *relays("b", 50, "q"), gate], {"y": "y"})
    assert len(behaviour(net).gates) == 1
    assert not behaviour(net).has_memory


@pytest.mark.parametrize(("relays_after", "is_settled"), [(2, True), (3, False)])
def test_a_constant_neuron_needs_one_step_more_than_its_path(relays_after, is_settled):
    neurons = [Neuron("one", [], 0), *relays("one", relays_after, "c"), *relays("a", 3)]
    net = wire(["a"], neurons, {"y": "r3", "z": f"c{relays_after}"})
    assert answers_settled(net) == is_settled
    assert circuit_answers(behaviour(net), [[1], [0]]) == [[1, is_settled], [0, 1]]


def test_relays_in_a_loop_leave_one_latch_a_period():
    hold = Neuron("q", [("s", 2), ("r3", 2)], 2)
    net = wire(["s"], [hold, *relays("q", 3), *relays("r3", 9, "p")], {"q": "p9"}, 13, 4)
    assert behaviour(net).latch_count == 1


def test_a_latency_that_lets_the_next_pattern_in_is_refused():
    net = wire(["a"], relays("a", 1), {"y": "r1"}, latency=3, period=1)
    with pytest.raises(Error, match=r"'a' reaches an output .* period of 3 or more"):
        behaviour(net)


def test_a_cycle_has_no_settled_function():
    with pytest.raises(Error, match="cycle"):
        settled(wire(["a"], [Neuron("q", [("q", 1), ("a", 1)], 1)], {"q": "q"}))
