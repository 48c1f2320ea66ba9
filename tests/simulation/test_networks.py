import gc
import pickle
import random
import tracemalloc
import weakref
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.lowering import retiming
from mpcompile.lowering.networks import behaviour
from mpcompile.model import builder
from mpcompile.model.wiring import Neuron, wire
from tests.reference import network_answers, step_network
from tests.strategies import networks

ANY_NETWORK = networks() | networks(feedback=True, numbers=st.integers(-2, 2))
TIMINGS = st.just({}) | st.fixed_dictionaries(
    {"latency": st.integers(0, 4), "period": st.integers(1, 3)}
)


def random_bits(*shape):
    return np.random.default_rng(0).integers(0, 2, shape, np.uint8)


def chain(length):
    """The parity of a and b, by a neuron at the end of a long unbalanced path."""
    neurons = [Neuron("n0", [("a", 1), ("b", 1)], 2)]
    neurons += [Neuron(f"n{i}", [(f"n{i - 1}", 1), ("a", 1)], 2) for i in range(1, length - 1)]
    neurons += [Neuron("y", [("a", 1), ("b", 1), (neurons[-1].name, -2)], 1)]
    return wire(["a", "b"], neurons, {"y": "y"})


@pytest.fixture
def unless():
    return wire(["a", "b"], [Neuron("n", [("a", 2), ("b", -1)], 2)], {"y": "n"})


@settings(max_examples=200)
@given(ANY_NETWORK, TIMINGS, st.sampled_from([(1, 2), (1, 50), (3, 9)]))
def test_every_neuron_is_exact_at_every_step(net, timing, axes):
    net = net.replace(**timing)
    stimulus = random_bits(*axes, len(net.inputs))
    expected = np.array([step_network(net, stream) for stream in stimulus])
    trace = mp.simulate(net, stimulus)
    assert np.array_equal(trace.outputs, expected[..., net.output_nodes])
    assert np.array_equal(trace.values(net.names), expected)
    assert np.array_equal(trace.stream(-1)[net.neurons[0]], expected[-1, :, net.first_neuron])


@settings(max_examples=200)
@given(ANY_NETWORK, TIMINGS, st.sampled_from([1, 7, 40]))
def test_evaluate_keeps_the_timing_contract(net, timing, count):
    net = net.replace(**timing)
    patterns = random_bits(count, len(net.inputs))
    assert mp.evaluate(net, patterns).tolist() == network_answers(net, patterns)


@pytest.mark.parametrize("feedback", [False, True])
@pytest.mark.parametrize("bits", [50, 200])
def test_dense_weights_of_many_digits_need_no_circuit(bits, feedback, monkeypatch):
    monkeypatch.setattr(builder, "MAX_GATES", 0)
    rng, names = random.Random(0), [f"n{i}" for i in range(40)]
    sources = [names[:20] + names[-1:] * feedback] * 19 + [names[20:-1]]
    neurons = [
        Neuron(name, [(source, rng.randrange(-(2**bits), 2**bits)) for source in read], 0)
        for name, read in zip(names[20:], sources, strict=True)
    ]
    net, rows = wire(names[:20], neurons, {"y": "n39", "z": "n20"}), random_bits(2, 12, 20)
    assert mp.evaluate(net, rows).tolist() == [network_answers(net, stream) for stream in rows]
    assert mp.simulate(net, rows[0]).values(net.names).tolist() == step_network(net, rows[0])


def test_a_long_run_with_feedback_counts_right():
    neurons = [
        Neuron("on", [("x", 1), ("on", -1), ("stay", -1)], 1),
        Neuron("stay", [("x", -2), ("on", 1), ("stay", 1)], 1),
    ]
    stimulus = random_bits(100_000, 1)
    odd = mp.simulate(wire(["x"], neurons, {"on": "on", "stay": "stay"}), stimulus).outputs.sum(1)
    assert np.array_equal(odd[1:], stimulus.cumsum()[:-1] % 2)


def test_decimals_and_huge_weights_never_round():
    tenths = Neuron("y", [("a", Fraction("0.7")), ("b", Fraction("0.1"))], Fraction("0.8"))
    huge = Neuron("z", [("a", 2**70), ("b", 1)], 2**70 + 1)
    net = wire(["a", "b"], [tenths, huge], {"y": "y", "z": "z"})
    assert mp.simulate(net, [[1, 1], [1, 0], [0, 0]]).outputs.tolist() == [[0, 0], [1, 1], [0, 0]]


def test_a_deep_hold_network_is_evaluated_without_stepping():
    net, patterns = chain(25_000), random_bits(100_000, 2)
    assert (net.latency, net.period) == (25_000, 25_000)
    assert np.array_equal(mp.evaluate(net, patterns)[:, 0], patterns.sum(1) % 2)


def test_timing_with_too_large_a_circuit_is_stepped(monkeypatch):
    monkeypatch.setattr(retiming, "MAX_EXTRA_SIGNALS", 0)
    neurons = [Neuron("p", [("x", 1), ("q", -1)], 1), Neuron("q", [("p", 1), ("q", 1)], 1)]
    net, patterns = wire(["x"], neurons, {"p": "p"}, latency=5, period=5), random_bits(9, 1)
    with pytest.raises(mp.LimitError, match="with period 5"):
        behaviour(net)
    assert mp.evaluate(net, patterns).tolist() == network_answers(net, patterns)


def test_a_trace_stores_no_hidden_neuron():
    net, stimulus = chain(500), random_bits(400_000, 2)
    tracemalloc.start()
    mp.simulate(net, stimulus)["n250"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500 * 400_000 / 16


def test_a_trace_outlives_changes_to_the_stimulus():
    stimulus = np.ones((3, 2), np.uint8)
    trace = mp.simulate(chain(3), stimulus)
    stimulus[:] = 0
    assert trace["n0"].tolist() == [0, 1, 1]
    assert repr(trace) == "<Trace: 3 steps of y>"
    with pytest.raises(mp.Error, match=r"^there is no input, neuron or output 'q'"):
        trace["q"]


def test_the_answer_takes_the_form_of_the_question(unless):
    assert mp.evaluate(unless, [True, False]).tolist() == [1]
    assert mp.evaluate(unless, {"b": 0, "a": 1}) == {"y": 1}
    assert mp.evaluate(unless, {"b": [0, 1], "a": 1})["y"].tolist() == [1, 0]
    assert mp.evaluate(unless, np.ones((4, 3, 2))).shape == (4, 3, 1)
    assert mp.evaluate(unless, []).shape == (0, 1)
    assert mp.simulate(unless, np.zeros((0, 2))).outputs.shape == (0, 1)
    assert mp.simulate(unless, {"b": 0, "a": [1, 0, 0]})["y"].tolist() == [0, 1, 0]
    assert mp.evaluate(unless.to_networkx(), [1, 0]).tolist() == [1]


def test_named_columns_are_matched_by_name(unless):
    frame = pd.DataFrame({"note": ["p", "q"], "b": [0, 1], "a": [True, False]})
    assert mp.evaluate(unless, frame).tolist() == [[1], [0]]
    assert mp.evaluate(unless, frame.iloc[0]).tolist() == [1]
    assert mp.evaluate(unless, frame.to_records()).tolist() == [[1], [0]]
    assert mp.evaluate(unless, pd.DataFrame([[1, 0], [0, 1]])).tolist() == [[1], [0]]


@pytest.mark.parametrize(
    ("run", "values", "message"),
    [
        (mp.evaluate, [[0, 1, 1]], r"shape \(rows, 2\).*\(a, b\), not shape \(1, 3\)"),
        (mp.evaluate, [[0, 2]], r"only 0 and 1, but has 2 at index \[0, 1\]"),
        (mp.evaluate, {"a": 1}, "no values are given for b"),
        (mp.evaluate, {"a": 1, "b": 1, "c": 1}, "there is no input 'c'"),
        (mp.evaluate, {"a": [1], "b": [1, 0]}, "'a' has 1 value but 'b' has 2"),
        (mp.evaluate, pd.DataFrame({"a": [1], "B": [1]}), "no values are given for b"),
        (mp.evaluate, pd.DataFrame([[0, 1, 0]], columns=list("aba")), "same name"),
        (mp.simulate, [0, 1], "a row for each step"),
        (mp.evaluate_packed, np.ones((2, 8), np.uint8), "64-bit unsigned"),
        (mp.evaluate_packed, [[-1], [0.5]], "64-bit unsigned"),
        (mp.evaluate_packed, np.ones((3, 2), np.uint64), r"shape \(2, n\)"),
    ],
)
def test_bad_values_are_named(unless, run, values, message):
    with pytest.raises(mp.Error, match=message):
        run(unless, values)


@pytest.mark.parametrize("count", [0, 3, 4099])
def test_packed_words_are_64_patterns_each(unless, count):
    a, b = words = np.random.default_rng(0).integers(0, 2**64, (2, count), np.uint64)
    for given_words in (words, words.tolist(), words.view(np.int64), words.astype(">u8")):
        assert np.array_equal(mp.evaluate_packed(unless, given_words), [a & ~b])


def test_packed_words_refuse_memory(unless):
    with pytest.raises(mp.Error, match="has memory"):
        mp.evaluate_packed(unless.replace(latency=0), [[0], [0]])


def test_machine_code_stays_out_of_pickles_and_goes_with_its_network():
    net = chain(4)
    size = len(pickle.dumps(net))
    mp.evaluate_packed(net, np.zeros((2, 4096), np.uint64))
    assert len(pickle.dumps(net)) == size
    circuit = weakref.ref(behaviour(net))
    del net
    gc.collect()
    assert circuit() is None
