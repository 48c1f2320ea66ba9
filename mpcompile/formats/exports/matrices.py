"""A network as groups of neurons, each with its rows of the weight matrix."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mpcompile.model.arrays import Ints
from mpcompile.model.network import BIAS, Network


class Group(NamedTuple):
    """Some neurons, with any weight from the bias taken off their thresholds."""

    nodes: Ints
    rows: Ints  # per connection, which of `nodes` it leads to; never falling
    sources: Ints  # per connection, a node other than the bias
    weights: NDArray[Any]
    thresholds: NDArray[Any]


def groups(net: Network, keys: Ints, most: int | None = None) -> Iterator[Group]:
    """Yield the neurons of each key, lowest key first, and at most `most` at a time."""
    order = np.argsort(keys, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        for start in range(0, len(members), size := most or len(members)):
            yield _group(net, members[start : start + size])


def _group(net: Network, neurons: Ints) -> Group:
    starts = net.starts[neurons]
    fanins = net.starts[neurons + 1] - starts
    rows = np.repeat(np.arange(len(neurons)), fanins)
    links = np.arange(len(rows)) + (starts - fanins.cumsum() + fanins)[rows]
    sources, weights = net.sources[links], net.weights[links]
    constant = sources == BIAS
    thresholds = net.thresholds[neurons]
    thresholds[rows[constant]] -= weights[constant]
    rows, sources, weights = rows[~constant], sources[~constant], weights[~constant]
    return Group(neurons + net.first_neuron, rows, sources, weights, thresholds)
