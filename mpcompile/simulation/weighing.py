"""Stepping by plain sums, for networks whose weights have so many digits that gates cost more.

Trained networks are like that: every 1 in a weight's binary form takes a full adder.
"""

from collections.abc import Sequence

import numpy as np

from mpcompile.lowering.keeping import kept
from mpcompile.lowering.stepping import at_rest, step
from mpcompile.model.arrays import Bits
from mpcompile.model.builder import MAX_GATES
from mpcompile.model.network import Network

FEW_ADDERS, MAX_ADDERS = 5000, MAX_GATES // 10
LOWER_ADDER, STEP, ADD_WEIGHT, ADD_BIG_WEIGHT = 25, 30, 0.005, 0.08  # microseconds
TERMS_AT_ONCE = 2**18


def weighing_pays(net: Network, streams: int, steps: int) -> bool:
    if not FEW_ADDERS < (adders := _adders(net)) <= MAX_ADDERS:
        return adders > MAX_ADDERS
    each = ADD_BIG_WEIGHT if net.weights.dtype == object else ADD_WEIGHT
    return steps * (STEP + streams * len(net.weights) * each) < LOWER_ADDER * adders


@kept
def _adders(net: Network) -> int:
    """Count the ones in the weights, but for two in each, so that small weights count as none."""
    ones = np.bitwise_count(np.abs(net.weights)).astype(np.int64)
    return int(np.maximum(ones - 2, 0).sum())


def weighed_steps(net: Network, stimulus: Bits, nodes: Sequence[int]) -> Bits:
    """Turn (streams, steps, inputs) into (streams, steps, nodes)."""
    result = np.empty((*stimulus.shape[:2], len(nodes)), np.uint8)
    count = 1 + TERMS_AT_ONCE // len(net.weights)
    for start in range(0, len(stimulus), count):
        some = stimulus[start : start + count]
        values = np.tile(at_rest(net), (len(some), 1))
        for time in range(some.shape[1]):
            values = step(net, values) if time else values
            values[:, 1 : net.first_neuron] = some[:, time]
            result[start : start + count, time] = values[:, nodes]
    return result
