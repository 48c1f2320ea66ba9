"""The JSON network file: networkx's node-link form, with numbers written exactly."""

import json
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from functools import cache, partial
from json.encoder import encode_basestring_ascii
from typing import Any

from mpcompile.errors import Error
from mpcompile.formats.lines import Lines
from mpcompile.model.collector import collector_paused
from mpcompile.model.graph import connections, from_records, graph_attributes
from mpcompile.model.network import BIAS, Network
from mpcompile.model.numbers import decimal_text

_ID_TYPES = (str, int)


def write_json(net: Network) -> Iterator[str]:
    """One node or edge a line, in ASCII, so that any program opens it in any locale."""
    ids = list(map(encode_basestring_ascii, net.names))
    number = cache(partial(decimal_text, places=net.places))
    yield '{"directed": true, "multigraph": false,\n'
    yield f' "graph": {json.dumps(graph_attributes(net))},\n "nodes": ['
    for name in ids[1 : net.first_neuron]:
        yield f'\n  {{"id": {name}, "kind": "input"}},'
    if net.has_bias:
        yield f'\n  {{"id": {ids[BIAS]}, "kind": "bias"}},'
    comma = ""
    for name, threshold, initial in zip(
        ids[net.first_neuron :], net.thresholds.tolist(), net.initial.tolist(), strict=True
    ):
        yield (
            f'{comma}\n  {{"id": {name}, "kind": "neuron", '
            f'"threshold": {number(threshold)}, "initial": {initial:d}}}'
        )
        comma = ","
    yield '],\n "edges": ['
    comma = ""
    for source, target, weight in connections(net):
        yield (
            f'{comma}\n  {{"source": {ids[source]}, "target": {ids[target]}, '
            f'"weight": {number(weight)}}}'
        )
        comma = ","
    yield "]}\n"


@collector_paused()
def read_json(text: str, origin: str) -> Network:
    try:
        data = json.loads(text, parse_float=Decimal)
    except json.JSONDecodeError as error:
        place = slice(error.colno - 1, error.colno)
        raise Lines(text, origin).error(error.lineno, f"not JSON: {error.msg}", place) from None
    except (ValueError, InvalidOperation, RecursionError):
        raise Error(f"{origin}: a number is too long, or the nesting too deep") from None
    try:
        if not isinstance(data, dict) or not isinstance(data.get("graph"), dict):
            raise Error("this is no network; it needs the keys 'graph', 'nodes' and 'edges'")
        return from_records(data["graph"], _nodes(data), _edges(data))
    except Error as error:
        raise type(error)(f"{origin}: {error}") from None


def _nodes(data: dict[str, Any]) -> Iterator[tuple[str | int, dict[str, Any]]]:
    return ((node["id"], node) for node in _records(data, "nodes", "id"))


def _edges(data: dict[str, Any]) -> Iterator[tuple[str | int, str | int, dict[str, Any]]]:
    if not data.get("directed", True):
        raise Error("the graph must be directed")
    key = "links" if "links" in data else "edges"  # its name before networkx 3.6
    seen = set()
    for edge in _records(data, key, "source", "target"):
        ends = edge["source"], edge["target"]
        if ends in seen and not data.get("multigraph"):
            raise Error(f"the edge {ends!r} is listed twice; keep one")
        seen.add(ends)
        yield *ends, edge


def _records(data: dict[str, Any], key: str, *ids: str) -> Iterator[dict[str, Any]]:
    if not isinstance(data.get(key), list):
        raise Error(f"a network needs a list of {key!r}")
    for place, record in enumerate(data[key], 1):
        for field in ids:
            if type(record) is not dict or type(record.get(field)) not in _ID_TYPES:
                raise Error(f"entry {place:,} of {key!r} needs a name as its {field!r}")
        yield record
