"""A network as a picture: left to right, one column per time step."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.model.network import Network
from mpcompile.views.drawing.columns import columns

if TYPE_CHECKING:
    from mpcompile.views.drawing.engine import Diagram

MAX_DRAWN_NEURONS = 500

# The most of each thing in a picture that nobody asked for, and in one that was asked for.
_LIMITS = {
    "neurons": (MAX_DRAWN_NEURONS, 5_000),
    "inputs and outputs": (2_000, 5_000),
    "connections": (8_000, 16_000),
}
_MAX_SPAN = 300_000


def why_not_drawn(net: Network, asked: bool = False) -> str | None:
    """Say why the network is too large for a picture, if it is."""
    counts = net.neuron_count, len(net.inputs) + len(net.outputs), len(net.sources)
    for (noun, limits), count in zip(_LIMITS.items(), counts, strict=True):
        if count > limits[asked]:
            return f"{count:,} {noun} are too many to draw (the limit is {limits[asked]:,})"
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

    if reason := why_not_drawn(net, asked=True):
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
