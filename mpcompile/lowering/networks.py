"""The three circuits of a network: once settled, step by step, and pattern by pattern."""

from collections.abc import Mapping

import numpy as np

from mpcompile.errors import Error
from mpcompile.lowering.keeping import kept
from mpcompile.lowering.neurons import NeuronBuilder, relayed, rules
from mpcompile.lowering.retiming import retimed
from mpcompile.model.circuit import FALSE, TRUE, Circuit
from mpcompile.model.collector import collector_paused
from mpcompile.model.network import Network
from mpcompile.model.paths import chain_starts, path_lengths


@kept
@collector_paused()
def settled(net: Network) -> Circuit:
    """Return what a network without cycles computes when its inputs are held long enough."""
    if net.order is None:
        raise Error("this network has a cycle, so it need not settle to a function of its inputs")
    origins, _ = chain_starts(relayed(net))
    nodes = net.order[(origins[net.order] == net.order) & (net.order >= net.first_neuron)]
    builder = NeuronBuilder()
    literals = [TRUE, *map(builder.input, net.inputs)] + [FALSE] * net.neuron_count
    for node, (sources, rule) in zip(
        nodes.tolist(), rules(net, nodes, origins[net.sources]), strict=True
    ):
        literals[node] = builder.neuron(rule, sources, literals)
    carriers = origins[net.output_nodes].tolist()
    return builder.build({name: literals[n] for name, n in zip(net.outputs, carriers, strict=True)})


@kept
def stepped(net: Network) -> Circuit:
    """Return the network itself: a latch a neuron, and one tick a step."""
    return probed(net, dict(zip(net.outputs, net.output_nodes.tolist(), strict=True)))


@collector_paused()
def probed(net: Network, probes: Mapping[str, int]) -> Circuit:
    """Return `stepped`, with any nodes for its outputs."""
    builder = NeuronBuilder()
    literals = [TRUE, *map(builder.input, net.inputs), *map(builder.latch, net.initial.tolist())]
    copied = relayed(net)
    nodes = np.arange(net.first_neuron, net.node_count)
    relays, others = nodes[copied[nodes] != nodes], nodes[copied[nodes] == nodes]
    for node, source in zip(relays.tolist(), copied[relays].tolist(), strict=True):
        builder.connect(literals[node], literals[source])
    for node, (sources, rule) in zip(others.tolist(), rules(net, others, net.sources), strict=True):
        builder.connect(literals[node], builder.neuron(rule, sources, literals))
    return builder.build({name: literals[node] for name, node in probes.items()})


@kept
def behaviour(net: Network) -> Circuit:
    """Return the answers that the timing contract reads from a network, at one tick a pattern."""
    return settled(net) if answers_settled(net) else retimed(net)


def answers_settled(net: Network) -> bool:
    """Whether every answer, the first too, is the settled function of its own pattern."""
    if net.order is None or net.paths is None or net.has_memory:
        return False
    depth = net.paths.depth
    # A neuron without connections takes a step to leave its initial value.
    if (late := (np.diff(net.starts) == 0) & (net.initial != (net.thresholds <= 0))).any():
        starts = np.pad(net.starts, (net.first_neuron, 0))
        nodes = (net.first_neuron + np.flatnonzero(late)).tolist()
        depth = np.maximum(depth, path_lengths(starts, net.sources, net.order, nodes).longest + 1)
    return bool(depth[net.output_nodes].max() <= net.latency)
