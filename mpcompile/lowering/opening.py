"""A network's first steps, where they are too early for any input to matter."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from mpcompile.model.arrays import Bools
from mpcompile.model.network import Network


def quiet_steps(net: Network) -> Iterator[Bools]:
    """Yield every node's value at step 0, 1, 2 and so on, with the inputs at 0."""
    leaves = np.arange(net.first_neuron) == 0
    connected = np.diff(net.starts) > 0
    firsts, sums = net.starts[:-1][connected], np.zeros_like(net.thresholds)
    before, values = leaves, np.append(leaves, net.initial)
    while not np.array_equal(values, before):
        yield values
        sums[connected] = np.add.reduceat(net.weights * values[net.sources], firsts)
        before, values = values, np.append(leaves, sums >= net.thresholds)
    yield from repeat(values)
