"""Names for neurons: an output's own, then the source's, then z1, z2, ... as in the textbook."""

import re
from collections.abc import Sequence
from itertools import count

from mpcompile.model.names import fresh_name
from mpcompile.synthesis.timing.schedule import Schedule


def neuron_names(plan: Schedule, inputs: Sequence[str], outputs: Sequence[str]) -> list[str]:
    """Return the names, each unit before its relays. The relays of x are x_d1, x_d2, ..."""
    graph, ports = plan.graph, {*inputs, *outputs}
    taken, input_names = ports | set(graph.labels), set(inputs)
    given: dict[tuple[int, int], str] = {}  # by node and tap
    first = graph.starts[graph.end]
    carriers = zip(graph.sources[first:].tolist(), plan.taps[first:].tolist(), strict=True)
    for name, carrier in zip(outputs, carriers, strict=True):
        if carrier not in given:
            given[carrier] = fresh_name(f"{name}_out", taken) if name in input_names else name
            taken.add(given[carrier])
    for name, node in graph.labels.items():
        if name not in ports:
            given.setdefault((node, 0), name)

    numbered = (name for k in count(1) if (name := f"z{k}") not in taken)
    units = [given.get((node, 0)) or next(numbered) for node in range(graph.first_unit, graph.end)]
    bias = fresh_name("bias", taken)
    mark = "_d"
    while any(map(re.compile(rf"{mark}\d+$").search, taken)):
        mark = f"_{mark}"

    names = []
    for node, (base, relays) in enumerate(
        zip([bias, *inputs, bias, *units], plan.chains.tolist(), strict=True)
    ):
        if node >= graph.first_unit:
            names.append(base)
        names += (given.get((node, tap)) or f"{base}{mark}{tap}" for tap in range(1, relays + 1))
    return names
