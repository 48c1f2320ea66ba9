"""A network as a picture: left to right, one column per time step."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.model.network import Network
from mpcompile.views.drawing.columns import columns

if TYPE_CHECKING:
    from mpcompile.views.drawing.engine import Diagram

MAX_DRAWN_NEURONS = 500

# The most of each thing in a picture that nobody asked for; one asked for may have more.
_LIMITS = {"neurons": MAX_DRAWN_NEURONS, "inputs and outputs": 2_000, "connections": 8_000}
_MAX_SPAN = 300_000
_ON_REQUEST = 10


def why_not_drawn(net: Network, factor: int = 1) -> str | None:
    """Say why the network is past `factor` times the limits of a default picture, if it is."""
    counts = net.neuron_count, len(net.inputs) + len(net.outputs), len(net.sources)
    for (noun, limit), count in zip(_LIMITS.items(), counts, strict=True):
        if count > limit * factor:
            return f"{count:,} {noun} are too many to draw (the limit is {limit * factor:,})"
    column = np.array(columns(net))
    span = (column[net.targets] - column[net.sources]).clip(0).sum()
    span += (column.max() - column[net.output_nodes]).sum()
    if span > _MAX_SPAN:
        return (
            f"the connections are too long to draw: together they cross {span:,} columns "
            f"(the limit is {_MAX_SPAN:,})"
        )
    return None


def diagram(net: Network) -> "Diagram":
    """Return the picture as a `graphviz.Digraph`."""
    from mpcompile.views.drawing.digraph import digraph
    from mpcompile.views.drawing.layout import Layout

    if reason := why_not_drawn(net, _ON_REQUEST):
        raise LimitError(f"{reason}; save the network as .graphml for a graph viewer")
    return digraph(net, Layout(net, columns(net)))


def write_diagram(net: Network, suffix: str) -> str | bytes:
    """Return the picture as an .svg, .png, .pdf or .dot file."""
    graph = diagram(net)
    return graph.source if suffix == ".dot" else graph.pipe(suffix[1:])


def inline_svg(net: Network) -> str:
    """Return the picture as an <svg> element, to stand inside a web page."""
    svg = diagram(net).pipe("svg", encoding="utf-8")
    return svg[svg.index("<svg") :]
