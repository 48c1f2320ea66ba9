import csv
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats import abc
from mpcompile.model.builder import CircuitBuilder
from mpcompile.synthesis.dont_cares import resubstitution
from mpcompile.synthesis.rebuilding import rebuild
from tests.reference import circuit_answers, every_pattern, network_answers
from tests.strategies import circuits

DATA = Path(__file__).parent.parent / "data"


def table_of(bits):
    inputs = "abcdefgh"[: len(bits).bit_length() - 1]
    return mp.TruthTable(inputs, ["y"], [[c == "1"] for c in bits], [[c != "-"] for c in bits])


def assert_computes(net, bits):
    answers = network_answers(net, every_pattern(len(net.inputs)))
    assert all(bit in ("-", str(y)) for bit, [y] in zip(bits, answers, strict=True))


def test_every_function_of_three_inputs_gets_its_true_minimum():
    for row in csv.DictReader((DATA / "minimal3.csv").read_text().splitlines()):
        net = mp.compile(table_of(row["bits"]), timing="hold")
        assert net.neuron_count == int(row["gates"]), row["bits"]
        assert_computes(net, row["bits"])


def test_a_full_adder_takes_its_seven_gates():
    text = "s = a xor b xor c; carry = (a and b) or (a and c) or (b and c)"
    assert mp.compile(text, timing="hold").neuron_count == 7


def test_under_stream_a_not_stands_in_for_a_relay():
    net = mp.compile("not (a or b or c)")
    assert (net.neuron_count, net.latency) == (3, 2)


def test_the_users_own_structure_stays_when_nothing_is_smaller():
    net = mp.compile("p = a and b; q = p and c; y = q and d", timing="hold")
    assert net.neurons == ("p", "q", "y")


@pytest.mark.parametrize(("inputs", "depth"), [(4, 2), (8, 3), (32, 5)])
def test_least_latency_makes_a_tree_of_a_chain(inputs, depth):
    text = "".join(f"p{k} = p{k - 1} and x{k}; " for k in range(1, inputs))
    assert mp.compile(text, timing="hold", minimize="latency").latency == depth


def test_relays_count_so_a_streamed_adder_is_made_shallower():
    adder = DATA / "structured" / "adder32.bench"
    plain, net = mp.compile(adder, optimize=False), mp.compile(adder)
    assert net.neuron_count < plain.neuron_count / 2


def test_dont_cares_are_used():
    bits = "0000011111------"  # is a decimal digit 5 or more?
    net = mp.compile(table_of(bits), timing="hold")
    assert_computes(net, bits)
    assert net.neuron_count == 3


def test_dont_cares_are_used_past_the_reach_of_exact_search():
    bits = "".join(random.Random(1).choices("01---", k=128))
    net = mp.compile(table_of(bits), timing="hold", effort=1)
    assert_computes(net, bits)
    filled = mp.compile(table_of(bits.replace("-", "0")), timing="hold", effort=1)
    assert net.neuron_count < 0.8 * filled.neuron_count


@given(circuits(max_gates=30), st.data())
def test_rewiring_changes_no_output_that_is_cared_about(circuit, data):
    literals = st.integers(0, 2 * circuit.node_count - 1)
    source = circuit.replace(dont_cares=[data.draw(literals) for _ in circuit.outputs])
    rewired = resubstitution(source)(rebuild(source))
    patterns = every_pattern(len(circuit.inputs))
    free = circuit_answers(source, patterns, source.dont_cares)
    rows = zip(
        circuit_answers(source, patterns), circuit_answers(rewired, patterns), free, strict=True
    )
    assert all(a == b or dash for row in rows for a, b, dash in zip(*row, strict=True))
    assert len(rewired.gates) <= len(circuit.gates)


@settings(max_examples=20)
@given(
    circuits(max_inputs=4, max_gates=8),
    st.sampled_from(["stream", "hold"]),
    st.sampled_from(["neurons", "latency"]),
)
def test_optimising_keeps_the_function_and_never_loses(circuit, timing, goal):
    plain = mp.compile(circuit, timing=timing, optimize=False)
    nets = [mp.compile(circuit, t, timing, minimize=goal, effort=1) for t in ("gates", "mp")]
    patterns = every_pattern(len(circuit.inputs))
    measure = "latency" if goal == "latency" else "neuron_count"
    assert getattr(nets[1], measure) <= getattr(nets[0], measure) <= getattr(plain, measure)
    for net in nets:
        assert network_answers(net, patterns) == circuit_answers(circuit, patterns)


def test_a_sum_of_minterms_is_rebuilt_from_its_function():
    builder = CircuitBuilder()
    inputs = [builder.input(name) for name in "abcdefg"]
    odd = (pattern for pattern in every_pattern(7) if sum(pattern) % 2)
    products = [builder.all_(x ^ 1 ^ bit for x, bit in zip(inputs, p, strict=True)) for p in odd]
    net = mp.compile(builder.build({"y": builder.any_(products)}), timing="hold")
    assert net.neuron_count == 3 * 6


def test_the_same_source_gives_the_same_network():
    source = DATA / "structured" / "popcount15.bench"
    assert mp.compile(source, effort=1) == mp.compile(source, effort=1)


def test_a_compile_succeeds_without_abc(monkeypatch):
    def missing():
        raise abc.Unavailable("no ABC")

    monkeypatch.setattr(abc, "_program", missing)
    net = mp.compile(DATA / "structured" / "majority7.bench")
    assert_computes(net, "".join(str(int(sum(p) > 3)) for p in every_pattern(7)))


@pytest.mark.parametrize("name", ["parity8", "comparator8", "adder32"])
def test_under_stream_mp_has_no_more_neurons_than_gates(name):
    source = DATA / "structured" / f"{name}.bench"
    gates, strict = (mp.compile(source, t, effort=1, max_fanin=2) for t in ("gates", "mp"))
    assert strict.neuron_count <= gates.neuron_count
