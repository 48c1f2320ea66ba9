"""The neuron's rule as it stands, by weighted sums, for where gates would cost more."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from mpcompile.model.arrays import Bools
from mpcompile.model.network import Network


def at_rest(net: Network) -> Bools:
    """Return every node's value at step 0, with the inputs at 0."""
    return np.append(np.arange(net.first_neuron) == 0, net.initial)


def step(net: Network, values: Bools) -> Bools:
    """Return the nodes' values, along the last axis, one step later. The inputs stay."""
    connected = np.diff(net.starts) > 0
    terms = values[..., net.sources] * net.weights
    sums = np.zeros((*values.shape[:-1], net.neuron_count), net.weights.dtype)
    sums[..., connected] = np.add.reduceat(terms, net.starts[:-1][connected], axis=-1)
    return np.concatenate([values[..., : net.first_neuron], sums >= net.thresholds], axis=-1)


def quiet_steps(net: Network) -> Iterator[Bools]:
    """Yield every node's value at step 0, 1, 2 and so on, with the inputs at 0."""
    values = at_rest(net)
    while not np.array_equal(later := step(net, values), values):
        yield values
        values = later
    yield from repeat(values)
