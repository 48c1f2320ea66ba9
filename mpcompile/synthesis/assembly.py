"""Building the network that a schedule describes."""

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.model.circuit import Circuit
from mpcompile.model.network import BIAS, MAX_NEURONS, Network
from mpcompile.synthesis.naming import neuron_names
from mpcompile.synthesis.timing.history import initial_values
from mpcompile.synthesis.timing.schedule import Schedule


def assemble(plan: Schedule, circuit: Circuit, relay_weight: int) -> Network:
    """Lay out each unit and then its relays, whose weight is also their threshold."""
    _check_size(plan)
    graph = plan.graph
    is_unit = np.arange(graph.end) >= graph.first_unit
    sizes = is_unit + plan.chains
    before = np.cumsum(sizes) - sizes  # per node, the neurons ahead of its own
    nodes = np.repeat(np.arange(graph.end), sizes)  # per neuron, whose value it carries
    taps = np.arange(len(nodes)) - before[nodes] + ~is_unit[nodes]

    def place(nodes: np.ndarray, taps: np.ndarray) -> np.ndarray:
        neurons = graph.start + before[nodes] + taps - ~is_unit[nodes]
        ports = np.where(nodes == graph.start, BIAS, nodes)
        return np.where(is_unit[nodes] | (taps > 0), neurons, ports)

    read, edge_count = place(graph.sources, plan.taps), len(graph.weights)
    is_relay = taps > 0
    fanin = np.where(is_relay, 1, np.diff(graph.starts)[nodes])
    of_relay = np.repeat(is_relay, fanin)
    sources = np.empty(len(of_relay), np.int64)
    sources[of_relay] = place(nodes[is_relay], taps[is_relay] - 1)
    sources[~of_relay] = read[:edge_count]
    return Network(
        inputs=circuit.inputs,
        outputs=circuit.outputs,
        neurons=neuron_names(plan, circuit.inputs, circuit.outputs),
        output_nodes=read[edge_count:],
        starts=np.append(0, fanin.cumsum()),
        sources=sources,
        weights=_between_relays(graph.weights, of_relay, relay_weight),
        thresholds=_between_relays(graph.thresholds, is_relay, relay_weight),
        initial=initial_values(plan, nodes, taps),
        latency=plan.latency,
        period=plan.period,
    )


def _between_relays(numbers: list[int], is_relay: np.ndarray, relay_weight: int) -> np.ndarray:
    fits = max(map(abs, numbers), default=0) < 2**63
    merged = np.full(len(is_relay), relay_weight, np.int64 if fits else object)
    merged[~is_relay] = numbers
    return merged


def _check_size(plan: Schedule) -> None:
    if plan.neuron_count > MAX_NEURONS:
        remedy = (
            "shorten its delays or its loops, since --timing hold cannot help where there is memory"
            if plan.graph.has_memory
            else f"use --timing hold, which needs no relays: {len(plan.graph.thresholds):,} neurons"
        )
        raise LimitError(
            f"with its relays the network would have {plan.neuron_count:,} neurons, "
            f"past the limit of {MAX_NEURONS:,}; {remedy}"
        )
