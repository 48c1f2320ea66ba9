"""A network in the Neuromorphic Intermediate Representation (Pedersen et al., 2024).

Without memory it is a feed-forward graph with a population for each depth; with memory, every
population is followed by a delay of one step. NIR has dense matrices only, so populations are kept
small, and one that reads few cells of another does so through a matrix that picks them out.
"""

import json
from io import BytesIO
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mpcompile.errors import Error
from mpcompile.formats.exports import require
from mpcompile.formats.exports.matrices import Group, groups
from mpcompile.model.arrays import Ints
from mpcompile.model.network import Network

_POPULATION = 512  # neurons at most
_SMALL_MATRIX = 2**14  # cells


def write_nir(net: Network, dt: float | None = None) -> bytes:
    """Neurons are Threshold nodes, or with `dt` LIF nodes that forget all in a step of `dt`."""
    if dt is not None and not (isinstance(dt, Real) and 0 < dt < inf):
        raise Error(f"dt is the simulator's time step in seconds, such as 1e-4, not {dt!r}")
    if not net.inputs:
        raise Error("a NIR graph needs at least one input, and this network has none")
    require("nir")
    import nir

    paths = None if net.has_memory else net.paths
    keys = paths.depth[net.first_neuron :] if paths else np.zeros(net.neuron_count, np.int64)
    populations = list(groups(net, keys, _POPULATION))
    graph = _Graph(net, populations, delayed=not paths)
    for i, group in enumerate(populations, 1):
        graph.add_neurons(i, group, dt)
    graph.add_output(net.output_nodes)
    timing = (
        {"latency": 0, "period": 1} if paths else {"latency": net.latency, "period": net.period}
    )
    ports = {"inputs": json.dumps(net.inputs), "outputs": json.dumps(net.outputs)}
    metadata = ports | timing | ({} if dt is None else {"dt": dt})
    nir.write(file := BytesIO(), nir.NIRGraph(graph.nodes, graph.edges, metadata, type_check=False))
    return file.getvalue()


class _Graph:
    """Population 0 is the input. A delay starts at 0, so a neuron that starts at 1 is inverted."""

    def __init__(self, net: Network, populations: list[Group], delayed: bool) -> None:
        import nir

        self.nodes: dict[str, Any] = {"input": nir.Input(np.array([len(net.inputs)]))}
        self.edges: list[tuple[str, str]] = []
        members = [np.arange(1, net.first_neuron), *(group.nodes for group in populations)]
        stem = "delay" if delayed else "neurons"
        self._names = ["input", *(f"{stem}{i}" for i in range(1, len(members)))]
        self._inverted = np.pad(net.initial & delayed, (net.first_neuron, 0))
        self._delayed, self._dtype = delayed, _float_type(net)
        self._members, self._unread = members, set(range(1, len(members)))
        self._homes, self._places = np.zeros((2, net.node_count), np.int64)
        for i, nodes in enumerate(members):
            self._homes[nodes], self._places[nodes] = i, np.arange(len(nodes))

    def add_neurons(self, i: int, group: Group, dt: float | None) -> None:
        import nir

        # NIR fires on greater-than; not (sum >= t) is -sum > -(t - 1/2).
        signs = np.where(self._inverted[group.nodes], -1, 1)
        thresholds = (signs * (group.thresholds.astype(float) - 0.5)).astype(self._dtype)
        name, ones = f"neurons{i}", np.ones_like(thresholds)
        # NIR wants every node on a path from the input, and a loop need not be on one.
        roots = {0} if self._delayed or not len(group.sources) else set()
        if dt is None:
            self.nodes[name] = nir.Threshold(thresholds)
            self._connect(group, name, signs, 0 * ones, roots)
        else:  # snnTorch allows one threshold for a whole population
            self.nodes[name] = nir.LIF(dt * ones, ones, 0 * ones, ones / 2)
            self._connect(group, name, signs, 0.5 - thresholds, roots)
        if self._delayed:
            self.nodes[self._names[i]] = nir.Delay((dt or 1) * ones)
            self.edges.append((name, self._names[i]))

    def add_output(self, nodes: Ints) -> None:
        """NIR takes a node that nothing reads for an output, so such nodes are tied in here."""
        import nir

        self.nodes["output"] = nir.Output(np.array([len(nodes)]))
        is_last = np.array_equal(nodes, self._members[-1]) and not self._inverted[nodes].any()
        if is_last and self._unread <= {len(self._members) - 1}:
            self.edges.append((self._names[-1], "output"))
        else:
            ones = np.ones_like(nodes)
            readout = Group(nodes, np.arange(len(nodes)), nodes, ones, 0 * ones, 0 * ones)
            self._connect(readout, "output", ones, 0 * ones, self._unread)

    def _connect(
        self, group: Group, target: str, signs: Ints, offsets: NDArray[Any], tied: set[int]
    ) -> None:
        """Bring `target` the sums of `group`, times `signs`, plus `offsets`.

        The populations in `tied` are linked to it even if all their weights are 0.
        """
        import nir

        weights, flips = group.weights.astype(float), self._inverted[group.sources]
        biases = group.biases.astype(float) + np.bincount(group.rows, weights * flips, len(signs))
        biases = (signs * biases + offsets).astype(self._dtype)
        weights *= np.where(flips, -1, 1) * signs[group.rows]
        homes = self._homes[group.sources]
        for turn, home in enumerate(sorted({*homes.tolist(), *tied})):
            self._unread.discard(home)
            links, source, size = homes == home, self._names[home], len(self._members[home])
            name, columns = f"{source}_to_{target}", self._places[group.sources[links]]
            used, places = np.unique(columns, return_inverse=True)
            picked = max(len(used), 1)
            if size * len(signs) > max(_SMALL_MATRIX, 2 * picked * (size + len(signs))):
                picker = np.zeros((picked, size), self._dtype)
                picker[np.arange(len(used)), used] = 1
                self.nodes[f"{name}_picker"] = nir.Linear(picker)
                self.edges.append((source, f"{name}_picker"))
                source, size, columns = f"{name}_picker", picked, places
            matrix = np.zeros((len(signs), size), self._dtype)
            matrix[group.rows[links], columns] = weights[links]
            self.nodes[name] = nir.Linear(matrix) if turn else nir.Affine(matrix, biases)
            self.edges += (source, name), (name, target)


def _float_type(net: Network) -> type:
    """Return the narrowest float that holds every partial sum, and half a unit more."""
    totals = np.append(0, abs(net.weights).astype(object).cumsum())
    reach = (np.diff(totals[net.starts]) + abs(net.thresholds)).max() + 1
    for kind in (np.float32, np.float64):
        if reach < 2 ** np.finfo(kind).nmant:
            return kind
    raise Error(
        "NIR holds floats, which cannot add this network's weights exactly; round the weights to "
        "fewer digits, or use .onnx, .v or .json"
    )
