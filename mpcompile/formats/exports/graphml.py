"""A network as GraphML, with the attributes of its JSON form."""

import json
from io import BytesIO

import networkx

from mpcompile.model.network import Network


def write_graphml(net: Network) -> bytes:
    """An attribute has one type: long or double if that holds every value exactly, else string."""
    graph = net.to_networkx()
    for key in ("inputs", "outputs"):
        graph.graph[key] = json.dumps(graph.graph[key], ensure_ascii=False)
    for key, owners in (
        ("weight", list(graph.edges.values())),
        ("threshold", [graph.nodes[name] for name in net.neurons]),
    ):
        values = {owner[key] for owner in owners}
        kind: type = str
        if all(isinstance(value, int) and abs(value) < 2**63 for value in values):
            kind = int
        elif all(isinstance(value, int | float) and abs(value) <= 2**53 for value in values):
            kind = float
        for owner in owners:
            owner[key] = kind(owner[key])
    networkx.write_graphml_xml(graph, file := BytesIO(), named_key_ids=True)
    return file.getvalue()
