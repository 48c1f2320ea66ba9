"""A network's settled function as ONNX, in float32 and exact.

Neurons of one depth and like fan-in are worked out together. Sums that float32 cannot hold are
added digit by digit, in a base so small that no partial sum passes 2^24.
"""

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mpcompile.errors import Error, LimitError
from mpcompile.formats.exports import require
from mpcompile.formats.exports.matrices import Group, groups
from mpcompile.model.arrays import Ints
from mpcompile.model.network import Network

OPSET, IR_VERSION = 17, 8
MAX_FANIN = 2**22
_EXACT_BITS = 24  # of a float32


def write_onnx(net: Network) -> bytes:
    if net.has_memory or net.paths is None:
        raise Error(
            "this network has memory, which ONNX cannot hold; use .nir or .v with --clocked"
        )
    if (fanins := np.diff(net.starts)).max() > MAX_FANIN:
        raise LimitError(f"an ONNX export is limited to a fan-in of {MAX_FANIN:,}")
    require("onnx")
    from onnx import TensorProto, helper

    graph = _Graph(net)
    _, classes = np.frexp(np.maximum(fanins - 1, 3))  # up to 4, then up to each power of 2
    for group in groups(net, net.paths.depth[net.first_neuron :] * 32 + classes):
        graph.keep(_fired(graph, group), group.nodes)
    graph.nodes.append(helper.make_node("Identity", [graph.read(net.output_nodes)], ["outputs"]))
    ports = {"inputs": net.inputs, "outputs": net.outputs}
    inputs, outputs = (
        [helper.make_tensor_value_info(key, TensorProto.FLOAT, ["batch", len(names)])]
        for key, names in ports.items()
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "network", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
        producer_name="mpcompile",
    )
    helper.set_model_props(model, {key: json.dumps(names) for key, names in ports.items()})
    return model.SerializeToString()


class _Graph:
    """Holds the values so far as columns of a few tensors, each over twice as wide as the next.

    So any value is a few gathers away, and is copied only a logarithmic number of times.
    """

    def __init__(self, net: Network) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.columns = np.arange(net.node_count) - 1  # per node, across all the tensors
        self._tensors, self._bounds = ["inputs"], [0, len(net.inputs)]

    def add(self, operator: str, *operands: str | NDArray[Any], **attributes: Any) -> str:
        from onnx import helper, numpy_helper

        names = []
        for operand in operands:
            if isinstance(operand, str):
                names.append(operand)
            else:
                names.append(f"constant{len(self.constants)}")
                self.constants.append(numpy_helper.from_array(operand, names[-1]))
        result = f"{operator.lower()}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def keep(self, tensor: str, nodes: Ints) -> None:
        bounds = self._bounds
        self.columns[nodes] = bounds[-1] + np.arange(len(nodes))
        bounds.append(bounds[-1] + len(nodes))
        self._tensors.append(tensor)
        while len(bounds) > 2 and 2 * (bounds[-1] - bounds[-2]) >= bounds[-2] - bounds[-3]:
            self._tensors[-2:] = [self.add("Concat", *self._tensors[-2:], axis=1)]
            del bounds[-2]

    def read(self, nodes: Ints) -> str:
        """Return a tensor of shape (batch, *nodes.shape) that holds the values of `nodes`."""
        wanted = self.columns[nodes]
        distinct, places = np.unique(wanted, return_inverse=True)
        shares = np.split(distinct, np.searchsorted(distinct, self._bounds[1:-1]))
        parts = [
            (tensor, start, share)
            for tensor, start, share in zip(self._tensors, self._bounds, shares, strict=False)
            if len(share)
        ] or [(self._tensors[0], 0, distinct)]
        if len(parts) == 1:
            return self.add("Gather", parts[0][0], wanted - parts[0][1], axis=1)
        pieces = [self.add("Gather", name, share - start, axis=1) for name, start, share in parts]
        return self.add("Gather", self.add("Concat", *pieces, axis=1), places, axis=1)


def _fired(graph: _Graph, group: Group) -> str:
    """Return a tensor (batch, neurons) of 1 where a neuron of `group` fires, and else 0."""
    count, rows = len(group.nodes), group.rows
    slots = np.arange(len(rows)) - np.searchsorted(rows, rows)
    fanin = int(slots.max(initial=-1)) + 1
    sources, columns = np.unique(group.sources, return_inverse=True)
    if dense := len(sources) * count <= max(1024, 8 * len(rows)):
        weights = np.zeros((len(sources), count), group.weights.dtype)
        weights[columns, rows] = group.weights
    else:  # a row for each neuron, padded with weights of 0
        sources = np.full((count, fanin), sources[0])
        weights = np.zeros(sources.shape, group.weights.dtype)
        sources[rows, slots], weights[rows, slots] = group.sources, group.weights
    values = graph.read(sources)

    def weighted_sum(digits: ArrayLike) -> str:
        if dense:
            return graph.add("MatMul", values, _floats(digits))
        terms = graph.add("Mul", values, _floats(digits))
        return graph.add("ReduceSum", terms, np.array([2], np.int64), keepdims=0)

    base = 1 << (_EXACT_BITS - (fanin + 2).bit_length())
    thresholds, carry = group.thresholds, None
    while True:
        last = max(abs(weights).max(initial=0), abs(thresholds).max()) < base
        total = weighted_sum(weights if last else weights % base)
        total = graph.add("Add", total, carry) if carry else total
        if last:
            fires = graph.add("GreaterOrEqual", total, _floats(thresholds))
            return graph.add("Cast", fires, to=1)  # TensorProto.FLOAT
        excess = graph.add("Sub", total, _floats(thresholds % base))
        carry = graph.add("Floor", graph.add("Mul", excess, _floats(1 / base)))
        weights, thresholds = weights // base, thresholds // base


def _floats(numbers: ArrayLike) -> NDArray[np.float32]:
    return np.asarray(numbers, np.float32)
