"""`run.network` fires on just the 0/1 patterns on which the learned unit answers 1."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from tests.reference import every_pattern, network_answers
from tests.strategies import DECIMALS


def fires(run):
    net = run.network
    assert not net.has_memory
    return np.array(network_answers(net, every_pattern(len(net.inputs))))


@given(
    st.lists(st.sampled_from([0, 1, None]), min_size=8, max_size=8).filter(any),
    st.sampled_from(
        [
            ("hebb", {}),
            ("perceptron", {}),
            ("perceptron", {"convention": "fausett", "dead_zone": 0.2}),
            ("perceptron", {"association": ["a xor c", "a or not b"]}),
            ("perceptron", {"scale": True}),
            ("adaline", {}),
            ("adaline", {"batch": True}),
            ("adaline", {"exact": False}),
            ("delta-sigmoid", {"bias": None}),
        ]
    ),
    st.sampled_from(["fausett", "hagan", "gurney"]),
    st.sampled_from(["binary", "bipolar"]),
    st.sampled_from([0.1, "1/3", 1]),
    st.lists(DECIMALS, min_size=3, max_size=3),
    st.integers(1, 30),
)
def test_the_network_is_the_unit(bits, mode, convention, encoding, rate, start, limit):
    table = mp.TruthTable(
        "abc", ["y"], [[bit or 0] for bit in bits], [[bit is not None] for bit in bits]
    )
    rule, extra = mode
    settings = {"convention": convention, "encoding": encoding, "rate": rate, "max_epochs": limit}
    run = mp.train(table, rule, weights=0 if "association" in extra else start, **settings | extra)
    patterns = np.where(every_pattern(3), 1, -(encoding == "bipolar"))
    assert fires(run)[:, 0].tolist() == (run.predict(patterns) == 1).tolist()
    if not {"association", "scale"} & set(extra):
        *weights, bias = run.exact_weights[0]
        nets = patterns.astype(object) @ weights + bias
        strict = rule == "perceptron" and run.convention == "fausett"
        edge = Fraction(str(extra.get("dead_zone", 0)))
        assert fires(run)[:, 0].tolist() == (nets > edge if strict else nets >= 0).tolist()


def test_short_weights_are_kept_as_they_were_learned():
    net = mp.train(
        "a and b", convention="gurney", rate=0.25, weights=[0, 0.4], threshold=0.3
    ).network
    assert (list(net.rows()), net.places) == ([([1, 2], [50, 15], 55)], 2)


def test_a_net_input_too_small_for_a_double_still_decides():
    settings = {"rate": 0.5, "batch": True, "tolerance": 0, "max_epochs": 1100}
    for bias, answer in ((1, 1), (-1, 0)):  # least squares leaves a net of 0 on the row 111
        run = mp.train("a and b and c", "adaline", bias=bias, weights=[0.25] * 3, **settings)
        assert fires(run)[:, 0].tolist() == [0] * 7 + [answer]
        assert run.misclassified == 1 - answer


def test_wide_units_keep_their_weights_in_full():
    rng = np.random.default_rng(0)
    bits = rng.integers(0, 2, (300, 40))
    run = mp.train((bits, bits[:, :9].sum(axis=1) > 4), "adaline", max_epochs=20)
    assert network_answers(run.network, bits) == run.predict(bits)[:, None].tolist()


@pytest.mark.parametrize("association", [True, "x1 and x2", "x1 or x2", "x1 xor x2"])
def test_association_units_make_xor_learnable(association):
    run = mp.train("x1 xor x2", association=association)
    assert run.stop == "solved" and fires(run)[:, 0].tolist() == [0, 1, 1, 0]


def test_a_decoding_layer_has_one_neuron_for_each_class():
    run = mp.train((every_pattern(2), ["none", "right", "left", "both"]))
    assert run.network.neuron_count == 6
    named = [[run.network.outputs[i] for i in np.flatnonzero(row)] for row in fires(run)]
    assert named == [["none"], ["right"], ["left"], ["both"]]
    coded = mp.train((every_pattern(2), every_pattern(2)), decode=True)
    assert fires(coded).tolist() == np.eye(4).tolist()


def test_an_output_may_share_its_name_with_an_input():
    run = mp.train(mp.TruthTable(["a"], ["a"], [[1], [0]]))
    assert run.network.outputs == ("a",) and fires(run).tolist() == [[1], [0]]
