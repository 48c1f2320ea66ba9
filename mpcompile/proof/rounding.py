"""Small whole weights in place of a trained neuron's long decimals, where nothing changes by it.

The sums of long weights are beyond any solver, while those of small ones are easy.
"""

from collections.abc import Sequence

import numpy as np

from mpcompile.model.network import Network

_LONG_WEIGHT = 256
_MAX_ROUNDED_WEIGHT = 16


def rounded(net: Network) -> Network:
    """Return a network that fires exactly as `net` does, neuron for neuron."""
    rows = set((net.targets[abs(net.weights) >= _LONG_WEIGHT] - net.first_neuron).tolist())
    if not rows:
        return net
    weights, thresholds = net.weights.tolist(), net.thresholds.tolist()
    for row in rows:
        links = slice(*net.starts[row : row + 2])
        if found := _round(weights[links], thresholds[row]):
            weights[links], thresholds[row] = found
    return net.replace(weights=weights, thresholds=thresholds)


def _round(weights: Sequence[int], threshold: int) -> tuple[list[int], int] | None:
    """Round to a unit so near a divisor of every weight that the errors decide no sum."""
    exact = np.array(weights, object)
    largest, total = abs(exact).max(), abs(exact).sum()
    for top in range(1, _MAX_ROUNDED_WEIGHT + 1):
        small = (2 * top * exact + largest) // (2 * largest)
        units = abs(small).sum()  # times this, a weight is  total * small + error
        errors, goal = units * exact - total * small, units * threshold
        least = -((errors[errors < 0].sum() - goal) // total)  # a small sum that always fires
        if total * (least - 1) + errors[errors > 0].sum() < goal:
            return small.tolist(), least
    return None
