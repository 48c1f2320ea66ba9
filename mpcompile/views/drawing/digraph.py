"""A laid-out network as a Graphviz graph, with every position fixed."""

import re

import graphviz

from mpcompile.model.network import BIAS, Network
from mpcompile.views.drawing.engine import Diagram
from mpcompile.views.drawing.layout import Layout
from mpcompile.views.drawing.routes import route
from mpcompile.views.drawing.shapes import FONT_SIZE, WEIGHT_SIZE, Shape, text_width

_INK, _GREY, _RED, _BLUE = "#1f2933", "#66717e", "#c0261c", "#1558b0"
_GRAPH = {"layout": "nop2", "rankdir": "LR", "bgcolor": "white", "pad": "0.15", "margin": "0"}
_FONT = {"fontname": "Helvetica", "fontcolor": _INK}
_NOTE = {"shape": "plain", "style": "solid", "fixedsize": "false", "fontcolor": _GREY}
_KINDS = {
    "input": {"shape": "box", "fillcolor": "#eef1f4"},
    "bias": {"shape": "box", "fillcolor": "white"},
    "neuron": {},
    "relay": {"style": "filled,dashed", "fillcolor": "white", "penwidth": "1"},
    "port": {"shape": "plaintext", "style": "solid", "fontname": "Helvetica-Bold"},
}
_PLAIN_ID = re.compile(r"\w{1,60}")
_HEAD_ROOM, _KEY_SIZE, _KEY_LINE = 24, 10, 13


def digraph(net: Network, layout: Layout) -> Diagram:
    """In an SVG, node i has the id `n{i}`, connection i `c{i}`, and output i's arrow `o{i}`."""
    graph = Diagram(
        "network",
        graph_attr=_GRAPH,
        node_attr=_FONT
        | {"shape": "circle", "style": "filled", "fixedsize": "true", "fontsize": str(FONT_SIZE)}
        | {"color": _INK, "fillcolor": "#e3eefc", "penwidth": "1.4"},
        edge_attr=_FONT | {"color": _INK, "fontsize": str(WEIGHT_SIZE), "arrowsize": "0.7"},
    )
    # A colon in an id would name a port, so only a plain name is its own id.
    ids = [name if _PLAIN_ID.fullmatch(name) else f"node {i}" for i, name in enumerate(net.names)]
    ids += [f"output {i}" for i in range(len(net.outputs))]
    _add_nodes(graph, net, layout, ids)
    _add_edges(graph, net, layout, ids)
    _add_notes(graph, net, layout)
    return graph


def _add_nodes(graph: Diagram, net: Network, layout: Layout, ids: list[str]) -> None:
    carriers = set(net.output_nodes.tolist())
    for vertex, shape in enumerate(layout.shapes):
        if vertex == BIAS and not net.has_bias:
            continue
        centre = complex(*layout.centre(vertex))
        look = _look(shape, vertex in carriers) | {"pos": _point(centre), "id": f"n{vertex}"}
        if shape.name:
            above = centre - (shape.half_height + FONT_SIZE / 2 + 4) * 1j
            look |= {"xlabel": _text(shape.name), "xlp": _point(above)}
        graph.node(ids[vertex], _text(shape.text), **look)


def _look(shape: Shape, is_output: bool) -> dict[str, str]:
    ring = 4 * is_output  # Graphviz draws a second outline this far outside the first
    look = _KINDS[shape.kind] | {
        "class": shape.kind,
        "width": f"{(shape.half_width - ring) / 36:.3f}",
        "height": f"{(shape.half_height - ring) / 36:.3f}",
    }
    if shape.pitch and not shape.is_round:
        look |= {"shape": "box", "style": look.get("style", "filled") + ",rounded"}
    return look | {"peripheries": "2"} if is_output else look


def _add_edges(graph: Diagram, net: Network, layout: Layout, ids: list[str]) -> None:
    arrows, inhibits = layout.layers.arrows, (net.weights < 0).tolist()
    # Where connections share a lane, the one drawn last gives it its colour.
    for index in sorted(range(len(inhibits)), key=inhibits.__getitem__, reverse=True):
        look = {"id": f"c{index}", "label": layout.weights[index]}
        if layout.layers.is_feedback(*arrows[index]):
            look |= {"style": "dashed", "color": _BLUE, "fontcolor": _BLUE, "constraint": "false"}
        if inhibits[index]:
            look |= {"arrowhead": "odot", "arrowsize": "0.9", "color": _RED, "fontcolor": _RED}
        _add_edge(graph, layout, ids, index, look)
    for output, index in enumerate(range(len(inhibits), len(arrows))):
        _add_edge(graph, layout, ids, index, {"id": f"o{output}", "arrowhead": "vee"})


def _add_edge(
    graph: Diagram, layout: Layout, ids: list[str], index: int, look: dict[str, str]
) -> None:
    way, (source, target) = route(layout, index), layout.layers.arrows[index]
    if "label" in look:
        look["lp"] = _point(way.label)
    curve = " ".join(map(_point, [way.tip, *way.points]))
    graph.edge(ids[source], ids[target], pos=f"e,{curve}", **look)


def _add_notes(graph: Diagram, net: Network, layout: Layout) -> None:
    """Head each column with its step, and explain the signs that this picture uses."""
    for step, x in enumerate(layout.x[:-1]):
        place = _point(complex(x, FONT_SIZE / 2 - _HEAD_ROOM))
        title = f"t + {step}" if step else "t"
        graph.node(f"step {step}", title, pos=place, fontname="Helvetica-Oblique", **_NOTE)
    signs = {
        "number inside: threshold": True,
        "open tip: inhibitory": (net.weights < 0).any(),
        "dashed outline: relay": any(shape.kind == "relay" for shape in layout.shapes),
        "dashed line: feedback": net.order is None,
        f"latency {net.latency}, period {net.period}": True,
    }
    right = layout.exit[-1]
    lines = _wrapped([sign for sign, used in signs.items() if used], right)
    key = _point(complex(right / 2, layout.bottom + _KEY_LINE * len(lines) / 2))
    graph.node("the key", r"\n".join(lines), pos=key, fontsize=str(_KEY_SIZE), id="key", **_NOTE)
    height = _HEAD_ROOM + layout.bottom + _KEY_LINE * len(lines)
    graph.graph_attr["bb"] = f"0,0,{right:.0f},{height:.0f}"


def _wrapped(phrases: list[str], width: float) -> list[str]:
    lines = phrases[:1]
    for phrase in phrases[1:]:
        if text_width(longer := f"{lines[-1]}  ·  {phrase}", _KEY_SIZE) < 1.15 * width:
            lines[-1] = longer
        else:
            lines.append(phrase)
    return lines


def _text(text: str) -> str:
    """Graphviz reads backslashes, entities such as &lt; and whole labels such as <b> as markup."""
    return graphviz.escape(text.replace("&", "&amp;"))


def _point(point: complex) -> str:
    return f"{point.real:.1f},{-point.imag:.1f}"
