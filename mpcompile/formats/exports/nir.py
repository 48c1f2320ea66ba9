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
from mpcompile.model.arrays import Bools, Ints
from mpcompile.model.network import Network

_POPULATION = 512  # neurons at most
_SMALL_MATRIX = 2**14  # cells
_COMPRESSED_FROM = 2**10  # cells a node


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
    graph = _Graph(net, populations, not paths, dt)
    for i, group in enumerate(populations, 1):
        graph.add_neurons(i, group)
    graph.add_output(net.output_nodes)
    timing = (
        {"latency": 0, "period": 1} if paths else {"latency": net.latency, "period": net.period}
    )
    ports = {"inputs": json.dumps(net.inputs), "outputs": json.dumps(net.outputs)}
    graph.metadata = ports | timing | ({} if dt is None else {"dt": dt})
    # HDF5 spends kilobytes on each compressed array, which only large matrices repay.
    cells = sum(np.size(node.get("weight", ())) for node in graph.nodes.values())
    compression = "gzip" if cells > _COMPRESSED_FROM * len(graph.nodes) else None
    nir.write(file := BytesIO(), graph, compression)
    return file.getvalue()


class _Graph:
    """Population 0 is the input. A delay starts at 0, so a neuron that starts at 1 is inverted."""

    def __init__(
        self, net: Network, populations: list[Group], delayed: bool, dt: float | None
    ) -> None:
        self.nodes: dict[str, dict[str, Any]] = {}
        self.metadata: dict[str, Any] = {}
        self._edges: list[tuple[str, str]] = []
        self._add("input", "Input", np.array([len(net.inputs)]))
        members = [np.arange(1, net.first_neuron), *(group.nodes for group in populations)]
        stem = "delay" if delayed else "neurons"
        self._names = ["input", *(f"{stem}{i}" for i in range(1, len(members)))]
        self._inverted = np.pad(net.initial & delayed, (net.first_neuron, 0))
        self._delayed, self._dt, self._dtype = delayed, dt, _float_type(net)
        self._members, self._unread = members, set(range(1, len(members)))
        self._homes, self._places = np.zeros((2, net.node_count), np.int64)
        for i, nodes in enumerate(members):
            self._homes[nodes], self._places[nodes] = i, np.arange(len(nodes))

    def to_dict(self) -> dict[str, Any]:
        """What `nir.write` stores. A `nir.NIRGraph` would copy every matrix twice to give it."""
        return {
            "type": "NIRGraph",
            "nodes": self.nodes,
            "edges": self._edges,
            "metadata": self.metadata,
        }

    def add_neurons(self, i: int, group: Group) -> None:
        self._add_population(f"neurons{i}", group, self._inverted[group.nodes], set())
        if self._delayed:
            self._add(
                self._names[i], "Delay", np.full(len(group.nodes), self._dt or 1, self._dtype)
            )
            self._edges.append((f"neurons{i}", self._names[i]))

    def add_output(self, nodes: Ints) -> None:
        """Importers do not sum at an output, and take any node that nothing reads for one."""
        last, source = len(self._members) - 1, self._names[-1]
        in_place = np.array_equal(nodes, self._members[last]) and not self._inverted[nodes].any()
        if not in_place or self._unread - {last}:
            ones = np.ones_like(nodes)
            relays = Group(nodes, np.arange(len(nodes)), nodes, ones, ones)
            self._add_population(source := "readout", relays, ones == 0, self._unread)
        self._add("output", "Output", np.array([len(nodes)]))
        self._edges.append((source, "output"))

    def _add_population(self, name: str, group: Group, inverted: Bools, tied: set[int]) -> None:
        """The populations in `tied` are linked to this one even if all their weights are 0."""
        flips, weights = self._inverted[group.sources], group.weights.astype(float)
        thresholds = group.thresholds.astype(float) - np.bincount(
            group.rows, weights * flips, len(inverted)
        )
        # NIR fires on greater-than; not (sum >= t) is -sum > -(t - 1/2).
        thresholds = (np.where(inverted, -1, 1) * (thresholds - 0.5)).astype(self._dtype)
        weights *= np.where(flips ^ inverted[group.rows], -1, 1)
        if self._dt is None:
            self._add(name, "Threshold", thresholds)
        else:  # snnTorch allows a population only one threshold, so the rest becomes a bias
            ones = np.ones_like(thresholds)
            self._add(name, "LIF", self._dt * ones, ones, 0 * ones, ones / 2)
        homes = self._homes[group.sources]
        if self._delayed or not len(homes):  # every node must be on a path from the input
            tied = tied | {0}
        for turn, home in enumerate(sorted({*homes.tolist(), *tied})):
            links, link = homes == home, f"{self._names[home]}_to_{name}"
            source, width, columns = self._picked(home, group.sources[links], len(inverted), link)
            matrix = np.zeros((len(inverted), width), self._dtype)
            matrix[group.rows[links], columns] = weights[links]
            if self._dt is None or turn:
                self._add(link, "Linear", matrix)
            else:
                self._add(link, "Affine", matrix, 0.5 - thresholds)
            self._edges += (source, link), (link, name)

    def _picked(self, home: int, nodes: Ints, readers: int, link: str) -> tuple[str, int, Ints]:
        """Return the NIR node to read `nodes` from, its width, and their places in it."""
        self._unread.discard(home)
        size, columns = len(self._members[home]), self._places[nodes]
        used, places = np.unique(columns, return_inverse=True)
        width = max(len(used), 1)
        if size * readers <= max(_SMALL_MATRIX, 2 * width * (size + readers)):
            return self._names[home], size, columns
        picker = np.zeros((width, size), self._dtype)
        picker[np.arange(len(used)), used] = 1
        self._add(name := f"{link}_picker", "Linear", picker)
        self._edges.append((self._names[home], name))
        return name, width, places

    def _add(self, name: str, kind: str, *parameters: NDArray[Any]) -> None:
        import nir

        self.nodes[name] = getattr(nir, kind)(*parameters).to_dict()


def _float_type(net: Network) -> type[np.floating[Any]]:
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
