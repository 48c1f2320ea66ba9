import pickle

import pytest
from hypothesis import given

import mpcompile as mp
from mpcompile.model.numbers import decimal_text, exact
from mpcompile.model.wiring import Neuron, wire
from tests.strategies import networks

UNEVEN = [Neuron("z", [("a", 1)], 1), Neuron("y", [("z", 1), ("b", 1)], 2)]


def test_timing_that_is_not_stated_follows_the_paths():
    net = wire(["a", "b"], UNEVEN, {"y": "y"})
    assert (net.latency, net.period, net.has_memory) == (2, 2, False)
    assert net.replace(period=1).has_memory


def test_a_cycle_means_memory_at_latency_0():
    net = wire(["s"], [Neuron("q", [("s", 1), ("q", 1)], 1)], {"q": "q"})
    assert (net.latency, net.period, net.has_memory) == (0, 1, True)


@given(networks(feedback=True))
def test_a_network_survives_pickling_and_stays_read_only(net):
    copy = pickle.loads(pickle.dumps(net))
    assert copy == net
    with pytest.raises(ValueError, match="read-only"):
        copy.thresholds[0] = 0
    with pytest.raises(AttributeError):
        copy.latency = 9


@pytest.mark.parametrize(
    ("inputs", "outputs", "message"),
    [
        (["a"], {"y": "y"}, "reads 'b'"),
        (["a", "b", "z"], {"y": "y"}, "named 'z'"),
        (["a", "b"], {"y": "a"}, "must be a neuron"),
        (["a", "b"], {}, "at least one output"),
    ],
)
def test_bad_wiring_names_the_culprit(inputs, outputs, message):
    with pytest.raises(mp.Error, match=message):
        wire(inputs, UNEVEN, outputs)


def test_a_float_means_the_decimal_that_it_prints_as():
    assert exact(0.7) + exact(0.1) == exact("0.8")
    assert [decimal_text(n, 2) for n in (-5, 150, 1000, 0)] == ["-0.05", "1.5", "10", "0"]
