import json
from functools import cache
from io import BytesIO

import nir
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats.exports.nir import write_nir
from mpcompile.model.wiring import Neuron, wire
from tests.formats.exports import samples
from tests.reference import every_pattern
from tests.strategies import networks

STEPS = st.sampled_from([None, 1e-4])


def opened(net, dt=None):
    graph = nir.read(BytesIO(write_nir(net, dt)))
    assert ([*graph.inputs], [*graph.outputs]) == (["input"], ["output"])
    return graph


def run(graph, stimulus, dt=None):
    """Step a graph by NIR's definitions; what reaches a node is the sum over its edges."""
    held = {name: 0 * n.delay for name, n in graph.nodes.items() if isinstance(n, nir.Delay)}
    feeds = {name: [a for a, b in graph.edges if b == name] for name in graph.nodes}
    voltages, answers = dict.fromkeys(graph.nodes, 0), []
    for row in stimulus:

        @cache
        def value(name, row=tuple(row)):
            node = graph.nodes[name]
            if isinstance(node, nir.Input | nir.Delay):
                return held.get(name, np.array(row, np.float32))
            x = sum(map(value, feeds[name]))
            if isinstance(node, nir.Threshold):
                return (x > node.threshold).astype(x.dtype)
            if isinstance(node, nir.LIF):
                v = voltages[name] + dt / node.tau * (node.v_leak - voltages[name] + node.r * x)
                voltages[name] = np.where(v > node.v_threshold, 0, v)
                return (v > node.v_threshold).astype(x.dtype)
            return x if isinstance(node, nir.Output) else node.weight @ x + getattr(node, "bias", 0)

        answers.append(value("output").tolist())
        held.update({name: value(feeds[name][0]) for name in held})
    return answers


@settings(max_examples=25)
@given(networks(), STEPS)
def test_without_memory_one_pass_gives_the_settled_function(net, dt):
    patterns = every_pattern(len(net.inputs))
    assert run(opened(net, dt), patterns, dt) == samples.settled_outputs(net, patterns)


@settings(max_examples=25)
@given(networks(feedback=True).filter(lambda net: net.has_memory), STEPS)
def test_with_memory_every_step_is_exact(net, dt):
    stimulus = samples.random_rows(12, len(net.inputs))
    assert run(opened(net, dt), stimulus, dt) == samples.stepped_outputs(net, stimulus)


def test_thresholds_are_half_a_unit_lower_so_that_a_sum_at_one_fires():
    graph = opened(samples.at_the_threshold())
    assert graph.nodes["neurons1"].threshold.tolist() == [7.5, -0.5, -0.5]
    assert run(graph, [[0, 0], [1, 1]]) == [[0, 1, 1], [1, 0, 0]]


def test_a_layered_network_is_a_plain_chain():
    graph = opened(mp.from_layers([[[2, -1], [-1, 2]], [2, 2]], [[-2, -2], -2]))
    kinds = [type(graph.nodes[target]).__name__ for _, target in graph.edges]
    assert kinds == ["Linear", "Threshold", "Linear", "Threshold", "Output"]


def test_a_large_sparse_network_is_split_into_populations():
    ring = [Neuron(f"n{i}", [(f"n{(i + 1) % 1100}", 1)], 1, i % 3 == 0) for i in range(1100)]
    ring[512] = Neuron("n512", [("n513", 1), ("x", 1)], 1)
    net, stimulus = wire(["x"], ring, {"y": "n510", "z": "n1098"}), samples.random_rows(8, 1)
    graph = opened(net)
    assert any(name.endswith("picker") for name in graph.nodes)
    assert run(graph, stimulus) == samples.stepped_outputs(net, stimulus)


def test_large_weights_take_doubles_and_larger_ones_are_refused():
    def conjunction(big):
        return wire(["a", "b"], [Neuron("y", [("a", big), ("b", 1)], big + 1)], {"y": "y"})

    assert run(opened(conjunction(2**40)), every_pattern(2)) == [[0], [0], [0], [1]]
    with pytest.raises(mp.Error, match=r"cannot add .* exactly"):
        write_nir(conjunction(2**53))


def test_port_names_are_in_the_metadata():
    metadata = opened(samples.oddly_named()).metadata
    assert json.loads(metadata["inputs"]) == json.loads(metadata["outputs"]) == samples.NAMES


@pytest.mark.parametrize("dt", [0, -1, "fast", float("nan")])
def test_a_time_step_must_be_a_positive_number(dt):
    with pytest.raises(mp.Error, match="time step"):
        write_nir(samples.at_the_threshold(), dt)
