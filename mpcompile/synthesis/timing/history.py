"""What each neuron holds at step 0, so that answers are right from the first pattern.

Before the first pattern the logic is at rest (see `latches`). A neuron with a time of 0 or less
is ahead of the inputs: by step 0 it has worked out patterns that depend on no input yet.
"""

from itertools import pairwise

import numpy as np

from mpcompile.model.arrays import Bools, Ints
from mpcompile.synthesis.timing.schedule import Schedule


def initial_values(plan: Schedule, nodes: Ints, taps: Ints) -> Bools:
    """Return the values at step 0 of the neurons that lie `taps` relays after `nodes`."""
    if not plan.graph.has_memory:
        return np.zeros(len(nodes), bool)
    histories = _histories(plan)
    firsts = np.cumsum([0, *map(len, histories)])
    patterns = -(plan.times[nodes] + taps) // plan.period
    return np.frombuffer(b"".join(histories), bool)[firsts[nodes] + np.maximum(patterns + 1, 0)]


def _histories(plan: Schedule) -> list[bytearray]:
    """Per node, its value at rest, and then for each pattern that it has reached by step 0."""
    graph = plan.graph
    reached = (-plan.times // plan.period).clip(-1).tolist()
    last = max(reached)
    # No neuron can have read an input by step 0, so the inputs have only a value at rest.
    histories = [bytearray([node == 0]) for node in range(graph.first_unit)]
    histories[graph.start].append(1)
    histories += (bytearray() for _ in graph.thresholds)
    edges = list(zip(graph.sources.tolist(), graph.delays.tolist(), graph.weights, strict=False))
    rows = [edges[a:b] for a, b in pairwise(graph.starts.tolist())]

    def value(node: int, pattern: int) -> int:
        return histories[node][min(max(pattern + 1, 0), len(histories[node]) - 1)]

    units = list(enumerate(graph.thresholds, graph.first_unit))
    for k in range(-1, last + 1):
        units = [(node, threshold) for node, threshold in units if reached[node] >= k]
        for node, threshold in units:
            terms = (w * value(u, k - d) for u, d, w in rows[node] if d == 0 or k >= d)
            histories[node].append(sum(terms) >= threshold)
    return histories
