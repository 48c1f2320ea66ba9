import json
import sys

import numpy as np
import onnx
import onnxruntime
import pytest
from hypothesis import given

import mpcompile as mp
from mpcompile.formats.exports.onnx import write_onnx
from mpcompile.model.wiring import Neuron, wire
from tests.formats.exports import samples
from tests.reference import every_pattern
from tests.strategies import networks


def run(net, patterns):
    data = write_onnx(net)
    onnx.checker.check_model(onnx.load_from_string(data), full_check=True)
    session = onnxruntime.InferenceSession(data)
    (result,) = session.run(None, {"inputs": np.array(patterns, np.float32)})
    assert result.dtype == np.float32
    return result.tolist()


@given(samples.NUMBERS.flatmap(lambda numbers: networks(numbers=numbers)))
def test_onnx_runtime_gives_the_settled_function_bit_for_bit(net):
    patterns = every_pattern(len(net.inputs))
    assert run(net, patterns) == samples.settled_outputs(net, patterns)


def test_sums_at_the_threshold_fire():
    assert run(samples.at_the_threshold(), every_pattern(2)) == [
        [0, 1, 1],
        [0, 1, 0],
        [0, 0, 0],
        [1, 0, 0],
    ]


@pytest.mark.parametrize("big", [2**21, 2**24, 2**53, 2**64, 10**300])
def test_a_weight_of_one_still_counts_beside_one_that_float32_would_round(big):
    net = wire(["a", "b"], [Neuron("y", [("a", big), ("b", 1)], big + 1)], {"y": "y"})
    assert run(net, every_pattern(2)) == [[0], [0], [0], [1]]


def test_a_large_sparse_network_stays_sparse():
    net, patterns = samples.sprawling(1500), samples.random_rows(3, 10)
    assert run(net, patterns) == samples.settled_outputs(net, patterns)
    assert len(write_onnx(net)) < 200 * net.neuron_count


def test_a_network_without_inputs_gives_its_constants():
    net = wire([], [Neuron("on", [], 0), Neuron("off", [], 1)], {"on": "on", "off": "off"})
    assert run(net, [[], []]) == [[1, 0], [1, 0]]


def test_port_names_are_in_the_metadata():
    model = onnx.load_from_string(write_onnx(samples.oddly_named()))
    assert {item.key: json.loads(item.value) for item in model.metadata_props} == {
        "inputs": samples.NAMES,
        "outputs": samples.NAMES,
    }


def test_memory_is_refused():
    with pytest.raises(mp.Error, match="has memory"):
        write_onnx(samples.sprawling(30, feedback=True))


def test_a_missing_package_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(mp.Error, match=r"pip install onnx$"):
        write_onnx(samples.at_the_threshold())
