"""Crossing between a network and a graph with attributes, such as networkx's."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any

from mpcompile.errors import Error
from mpcompile.model.names import checked_names, listed
from mpcompile.model.network import Network
from mpcompile.model.numbers import Exact, decimal_text, exact
from mpcompile.model.wiring import Neuron, wire

if TYPE_CHECKING:
    import networkx

FORMAT = 1

Attributes = Mapping[str, Any]


def graph_attributes(net: Network) -> dict[str, Any]:
    carriers = [net.names[node] for node in net.output_nodes.tolist()]
    return {
        "format": FORMAT,
        "inputs": list(net.inputs),
        "outputs": dict(zip(net.outputs, carriers, strict=True)),
        "latency": net.latency,
        "period": net.period,
    }


def to_networkx(net: Network) -> "networkx.DiGraph":
    """A number is an int, else a float that prints as it exactly, else a Decimal."""
    import networkx

    @cache
    def number(scaled: int) -> int | float | Decimal:
        if scaled % 10**net.places == 0:
            return scaled // 10**net.places
        value = Decimal(decimal_text(scaled, net.places))
        return float(value) if Decimal(repr(float(value))) == value else value

    graph = networkx.DiGraph(**graph_attributes(net))
    graph.add_nodes_from(net.inputs, kind="input")
    graph.add_nodes_from(net.names[: net.has_bias], kind="bias")
    graph.add_nodes_from(
        (name, {"kind": "neuron", "threshold": number(threshold), "initial": int(initial)})
        for name, threshold, initial in zip(
            net.neurons, net.thresholds.tolist(), net.initial.tolist(), strict=True
        )
    )
    graph.add_weighted_edges_from(
        (net.names[source], net.names[target], number(weight))
        for source, target, weight in connections(net)
    )
    return graph


def connections(net: Network) -> Iterator[tuple[int, int, int]]:
    """Yield each connection's source node, target node and scaled weight."""
    return zip(net.sources.tolist(), net.targets.tolist(), net.weights.tolist(), strict=True)


def from_networkx(graph: "networkx.DiGraph") -> Network:
    """Read a directed graph with the attributes that `Network.to_networkx` gives."""
    if not hasattr(graph, "is_directed") or not graph.is_directed():
        raise Error(f"a network is a networkx.DiGraph, not a {type(graph).__name__}")
    return from_records(graph.graph, graph.nodes(data=True), graph.edges(data=True))


def from_records(
    header: Attributes,
    nodes: Iterable[tuple[Hashable, Attributes]],
    edges: Iterable[tuple[Hashable, Hashable, Attributes]],
) -> Network:
    """Return the network with these attributes for the graph, each node and each edge."""
    if (version := header.get("format", FORMAT)) != FORMAT:
        raise Error(
            f"this network is in format {version}, and this mpcompile reads format {FORMAT}; "
            "upgrade it from where you installed it"
        )
    inputs, outputs = _ports(header, "inputs"), _ports(header, "outputs")
    sources: dict[Hashable, str | None] = {}
    terms: dict[Hashable, list[tuple[str | None, Exact]]] = {}
    neurons, input_nodes = [], []
    for node, attributes in nodes:
        if node in sources:
            raise Error(f"two nodes have the id {node!r}; rename one")
        kind = attributes.get("kind")
        sources[node] = None if kind == "bias" else str(node)
        if kind == "neuron":
            threshold = _number(attributes, "threshold", node)
            if (initial := attributes.get("initial", 0)) not in (0, 1):
                raise Error(f"'initial' of the neuron {node!r} must be 0 or 1, not {initial!r}")
            terms[node] = []
            neurons.append(Neuron(str(node), terms[node], threshold, bool(initial)))
        elif kind == "input":
            input_nodes.append(str(node))
        elif kind != "bias":
            raise Error(f"the node {node!r} needs a 'kind' of input, bias or neuron, not {kind!r}")
    if odd := sorted(set(input_nodes) ^ set(inputs)):
        raise Error(f"'inputs' must list the nodes of kind input, but they differ in {listed(odd)}")
    for source, target, attributes in edges:
        if source not in sources or target not in terms:
            raise Error(f"the edge {(source, target)!r} must lead from a node to a neuron")
        terms[target].append((sources[source], _number(attributes, "weight", (source, target))))
    return wire(list(inputs), neurons, outputs, header.get("latency"), header.get("period"))


def _ports(header: Attributes, key: str) -> dict[str, str]:
    """Return each port's name and node."""
    ports = header.get(key)
    if isinstance(ports, str):  # GraphML has no lists, and holds them as JSON text
        try:
            ports = json.loads(ports)
        except (ValueError, RecursionError):
            ports = None
    if isinstance(ports, Mapping):
        return {str(name): str(node) for name, node in ports.items()}
    if not isinstance(ports, list | tuple):
        raise Error(f"the graph needs an attribute {key!r} that lists its {key} in order")
    return {name: name for name in checked_names(map(str, ports), key)}


def _number(attributes: Attributes, key: str, owner: Hashable) -> Exact:
    if type(value := attributes.get(key)) is int:
        return value
    if value is None:
        raise Error(f"{owner!r} has no {key!r}; give it one")
    return exact(value, f"the {key} of {owner!r}")
