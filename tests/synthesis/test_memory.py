import random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.model.builder import CircuitBuilder
from mpcompile.synthesis.assembly import assemble
from mpcompile.synthesis.draft import Draft, Unit
from mpcompile.synthesis.timing.graph import close_latches
from mpcompile.synthesis.timing.schedule import schedule
from tests.reference import circuit_answers, network_answers
from tests.strategies import circuits

TARGETS = ["gates", "mp", "threshold"]


def assert_same_from_the_first_pattern(net, circuit):
    rng = random.Random(0)
    for density in (0, 0.3, 0.5, 0.7, 1):
        patterns = [[int(rng.random() < density) for _ in circuit.inputs] for _ in range(12)]
        assert network_answers(net, patterns) == circuit_answers(circuit, patterns)


def test_hot_and_cold_is_the_textbook_network():
    net = mp.compile("heat = x1[t-1] or (x2[t-3] and not x2[t-2]); cold = x2[t-1] and x2[t-2]")
    assert (net.neuron_count, net.latency, net.period) == (4, 0, 1)
    assert set(net.to_networkx().edges(data="weight")) == {
        ("x2", "x2_d1", 2),
        ("x2_d1", "z1", 2),
        ("x2", "z1", -1),
        ("x1", "heat", 2),
        ("z1", "heat", 2),
        ("x2", "cold", 1),
        ("x2_d1", "cold", 1),
    }


@settings(max_examples=200)
@given(circuits(max_inputs=3, max_gates=8, max_latches=6), st.sampled_from(TARGETS))
def test_latches_are_right_from_the_first_pattern(circuit, target):
    net = mp.compile(circuit, target, optimize=False)
    assert_same_from_the_first_pattern(net, circuit)
    if target == "gates":
        assert all(w in ([1, 1], [2, 2], [2, -1], [2], []) for _, w, _ in net.rows())


@settings(max_examples=15)
@given(circuits(max_inputs=3, max_gates=8, max_latches=3))
def test_optimising_keeps_the_behaviour_and_never_lengthens_the_period(circuit):
    plain = mp.compile(circuit, optimize=False)
    gates, *others = (mp.compile(circuit, target, effort=1) for target in TARGETS)
    for net in (gates, *others):
        assert_same_from_the_first_pattern(net, circuit)
        assert net.neuron_count <= gates.neuron_count <= plain.neuron_count
        assert net.period <= plain.period or not circuit.has_memory


@pytest.mark.parametrize(("gates", "delay"), [(1, 1), (3, 1), (4, 2), (5, 2), (2, 5), (7, 3)])
def test_the_period_is_the_gates_of_a_loop_over_its_delays(gates, delay):
    text = f"q[t-{delay}]"
    for k in range(gates):
        text = f"({text} {'and' if k % 2 else 'or'} x{k})"
    net = mp.compile(f"q = {text}", optimize=False)
    assert net.period == -(-gates // delay)
    assert [len(loop) for loop in nx.simple_cycles(net.to_networkx())] == [net.period * delay]


@pytest.mark.parametrize(
    ("text", "neurons", "latency"),
    [
        ("y = x[t-1]", 1, 0),
        ("y = x[t-5]", 5, 0),
        ("y = not x[t-1]", 1, 0),
        ("y = a[t-2] xor b[t-2]", 3, 0),
        ("y = a[t-1] xor b[t-1]", 3, 1),
        ("y = a[t-9] and b[t-9]", 9, 0),
        ("q = not q[t-1]", 1, 0),
    ],
)
def test_delays_are_spent_on_the_gates_before_any_relay(text, neurons, latency):
    net = mp.compile(text, timing="hold")
    assert (net.neuron_count, net.latency, net.period) == (neurons, latency, 1)


@pytest.mark.parametrize("target", TARGETS)
def test_a_loop_that_the_bias_drives_waits_for_the_first_pattern(target):
    builder = CircuitBuilder()
    late = builder.parity(builder.input(name) for name in "abcdefgh")
    toggle = builder.latch(True)
    builder.connect(toggle, builder.xor(toggle, late) ^ 1)
    circuit = builder.build({"q": toggle})
    assert_same_from_the_first_pattern(mp.compile(circuit, target, optimize=False), circuit)


@pytest.mark.parametrize("optimize", [False, True])
def test_twin_latches_and_rings_of_latches_cost_nothing(optimize):
    builder = CircuitBuilder()
    x = builder.input("x")
    first, twin, ring, other = (builder.latch() for _ in range(4))
    for latch, source in ((first, x), (twin, x), (ring, other), (other, ring)):
        builder.connect(latch, source)
    net = mp.compile(builder.build({"y": builder.any_([first, twin, ring])}), optimize=optimize)
    assert network_answers(net, [[1], [0], [1]]) == [[0], [1], [0]]
    assert net.neuron_count == 1


@pytest.mark.parametrize(
    ("units", "nexts"),
    [
        ([Unit((2, 3), (1, 1), 2)], [1, 1]),  # twins that store an input
        ([Unit((2, 3), (1, 1), 2), Unit((1, 4), (1, 1), 2)], [6, 6]),  # and a neuron
        ([Unit((2,), (1,), 1), Unit((0, 4, 1), (1, 1, 1), 3)], [6, 6]),  # the bias beside `start`
    ],
)
def test_no_draft_makes_a_neuron_read_one_source_twice(units, nexts):
    builder = CircuitBuilder()
    x, latches = builder.input("x"), [builder.latch(), builder.latch()]
    for latch in latches:
        builder.connect(latch, x)
    circuit = builder.build({"y": builder.all_(latches)})
    graph = close_latches(Draft(4, units, [5, *nexts]), circuit, 1)
    assert_same_from_the_first_pattern(assemble(schedule(graph, "stream"), circuit, 1), circuit)
