from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from tests.reference import every_pattern, network_answers

SIZES = st.lists(st.integers(1, 4), min_size=2, max_size=4)


@given(SIZES, st.integers(0, 999), st.booleans(), st.booleans(), st.booleans())
def test_the_network_computes_what_numpy_does(sizes, seed, strict, bipolar, bipolar_inputs):
    random = np.random.default_rng(seed)
    weights = [random.integers(-2, 3, shape) / 2 for shape in pairwise(sizes)]
    biases = [random.integers(-2, 3, size) / 2 for size in sizes[1:]]
    patterns = every_pattern(sizes[0])
    values = 2 * np.array(patterns) - 1 if bipolar_inputs else np.array(patterns)
    for matrix, bias in zip(weights, biases, strict=True):
        fires = (np.greater if strict else np.greater_equal)(values @ matrix + bias, 0)
        values = np.where(fires, 1, -1 if bipolar else 0)
    net = mp.from_layers(
        weights, biases, strict=strict, bipolar=bipolar, bipolar_inputs=bipolar_inputs
    )
    assert network_answers(net, patterns) == fires.tolist()
    assert not net.has_memory


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_a_float_means_the_decimal_that_it_prints_as(kind):
    net = mp.from_layers([np.array([0.7, 0.1], kind)], [kind(-0.8)])
    assert network_answers(net, every_pattern(2)) == [[0], [0], [0], [1]]


def test_ports_take_the_names_given():
    net = mp.from_layers([[[1], [1]], [[1, -1]]], [[-2], [-1, 0]], inputs=["h1_1", "p"])
    assert (net.inputs, net.outputs) == (("h1_1", "p"), ("y1", "y2"))
    assert mp.from_layers([[1]], [-1], inputs=["p"], outputs=["p"]).outputs == ("p",)


@pytest.mark.parametrize(
    ("weights", "biases", "message"),
    [
        ([np.ones((3, 2))], [np.ones(3)], r"need the shape \(inputs, 3\), not \(3, 2\).*PyTorch"),
        ([np.ones((2, 3)), np.ones((2, 1))], [np.ones(3), [0]], r"layer 2 .* \(3, 1\)"),
        ([np.ones((2, 3))], [], "for each layer"),
        (None, None, "for each layer"),
        ([[[1, 2], [3]]], [[0, 0]], "each weight of layer 1 must be a number"),
        ([[np.ones((2, 2)), np.ones((2, 3))]], [[0, 0]], "each weight of layer 1"),
        ([[1, np.nan]], [0], "must be a number, not 'nan'"),
        ([5], [0], "need the shape"),
        ([[]], [[]], "need the shape"),
    ],
)
def test_what_is_no_stack_of_layers_is_refused(weights, biases, message):
    with pytest.raises(mp.Error, match=message):
        mp.from_layers(weights, biases)


def test_the_names_must_be_as_many_as_the_ports():
    with pytest.raises(mp.Error, match="have 2 inputs"):
        mp.from_layers([[1, 1]], [-2], inputs=["a"])
