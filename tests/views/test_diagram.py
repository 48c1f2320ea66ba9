import io
import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import graphviz
import networkx as nx
import numpy as np
import pygraphviz
import pytest
from hypothesis import given
from PIL import Image

import mpcompile as mp
from mpcompile.model.wiring import Neuron, wire
from mpcompile.views.diagram import why_not_drawn, write_diagram
from tests.strategies import networks

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["a:b", 'a"b', "c\\", "\\N", '\\"', "<b>", "&lt;", "温度", "node", "22", "--", "the key"]


def parsed(net):
    return pygraphviz.AGraph(string=write_diagram(net, ".dot"))


def point(text):
    return complex(*map(float, text.split(",")[-2:]))


def samples(edge):
    """Return points all along an edge's Bézier curve."""
    points = np.array([point(text) for text in edge.attr["pos"].split()[1:]])
    t = np.linspace(0, 1, 40)[:, None]
    a, b, c, d = points[:-1:3], points[1::3], points[2::3], points[3::3]
    return ((1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d).ravel()


def chain(length):
    """Each neuron reads the one before it and an input of its own: the longest connections."""
    inputs = [f"x{i}" for i in range(length + 1)]
    neurons = [
        Neuron(f"n{i}", [(f"n{i - 1}" if i else "x0", 1), (f"x{i + 1}", 1)], 2)
        for i in range(length)
    ]
    return wire(inputs, neurons, {"y": neurons[-1].name})


@given(networks(feedback=True))
def test_every_number_is_drawn_where_it_belongs(net):
    graph, scale = parsed(net), 10**net.places
    for name, (sources, weights, threshold) in zip(net.neurons, net.rows(), strict=True):
        assert Fraction(graph.get_node(name).attr["label"]) * scale == threshold
        drawn = {edge[0]: edge.attr for edge in graph.in_edges(name)}
        assert len(drawn) == len(sources)
        for source, weight in zip(sources, weights, strict=True):
            assert Fraction(drawn[net.names[source]]["label"]) * scale == weight
            assert (drawn[net.names[source]]["arrowhead"] == "odot") == (weight < 0)
    starting = [n for n in net.neurons if "starts at 1" in (graph.get_node(n).attr["xlabel"] or "")]
    assert starting == [name for name, bit in zip(net.neurons, net.initial, strict=True) if bit]


@given(networks(feedback=True))
def test_inputs_are_in_order_and_only_loops_point_back(net):
    graph = parsed(net)
    place = {node: point(node.attr["pos"]) for node in graph}
    assert sorted(net.inputs, key=lambda name: -place[name].imag) == list(net.inputs)
    wiring = nx.DiGraph([tuple(edge) for edge in graph.edges()])
    for edge in graph.edges():
        backwards = place[edge[0]].real >= place[edge[1]].real
        assert backwards == (edge.attr["style"] == "dashed")
        assert not backwards or nx.has_path(wiring, edge[1], edge[0])


@given(networks())
def test_a_column_is_a_time_step(net):
    graph = parsed(net)
    wiring = nx.DiGraph([tuple(edge) for edge in graph.edges()])
    wiring.add_nodes_from(net.inputs)
    wiring.add_edges_from(("bias", name) for name in net.neurons)  # no neuron fires at step 0
    for step, names in enumerate(nx.topological_generations(wiring)):
        for name in set(names) & {*net.inputs, *net.neurons}:
            heading = graph.get_node(f"step {step}")
            assert point(graph.get_node(name).attr["pos"]).real == point(heading.attr["pos"]).real


@given(networks(feedback=True, max_neurons=12))
def test_a_weight_is_nearest_to_its_own_edge_and_no_edge_crosses_a_neuron(net):
    graph = parsed(net)
    curves = {edge: samples(edge) for edge in graph.edges()}
    labels = {edge: point(edge.attr["lp"]) for edge in curves if edge.attr["label"]}
    for edge, label in labels.items():
        assert min(curves, key=lambda other: abs(curves[other] - label).min()) == edge
    assert all(abs(a - b) > 11 for a, b in combinations(labels.values(), 2))
    everywhere = np.concatenate(list(curves.values()))
    for node in map(graph.get_node, net.neurons):
        assert abs(everywhere - point(node.attr["pos"])).min() > 35 * float(node.attr["width"])


def test_relays_and_outputs_stand_out_without_colour():
    neurons = [Neuron("r", [("a", 2)], 2), Neuron("y", [("r", -1)], 0)]
    graph = parsed(wire(["a"], neurons, {"y": "y"}))
    relay, output = graph.get_node("r").attr, graph.get_node("y").attr
    assert ("dashed" in relay["style"], relay["peripheries"] == "2") == (True, False)
    assert ("dashed" in output["style"], output["peripheries"] == "2") == (False, True)


def test_any_name_stays_text():
    neurons = [Neuron(f"{name} ", [(name, 1)], 1) for name in NAMES]
    net = wire(NAMES, neurons, {f" {name}": f"{name} " for name in NAMES})
    texts = [t.text for t in ElementTree.fromstring(write_diagram(net, ".svg")).iter(f"{SVG}text")]
    assert {*net.inputs, *net.neurons, *net.outputs} <= set(texts)


def test_new_processes_write_the_same_bytes_and_no_noise(tmp_path):
    files = ["x.svg", "x.png", "x.pdf", "x.dot"]
    script = f"import mpcompile as mp\nfor f in {files}: mp.save(mp.load('x.mpn'), f)"
    net = chain(3)
    mp.save(net, tmp_path / "x.mpn")
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    for name in files:
        mp.save(net, tmp_path / f"again-{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"again-{name}").read_bytes()
    assert b"CreationDate" not in (tmp_path / "x.pdf").read_bytes()


def test_a_large_picture_is_scaled_to_what_viewers_open():
    image = Image.open(io.BytesIO(write_diagram(chain(60), ".png")))
    assert max(image.size) <= 16_000
    assert image.width * image.height <= 30e6


def test_what_is_too_large_is_refused_with_the_reason():
    assert why_not_drawn(chain(500)) is None
    assert why_not_drawn(chain(501)).startswith("501 neurons are too many to draw")
    with pytest.raises(mp.LimitError, match=r"connections are too long.*\.graphml"):
        write_diagram(chain(3000), ".svg")


def test_the_digraph_can_be_restyled_and_rendered_without_dot(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    graph = mp.diagram("x1 xor x2")
    assert isinstance(graph, graphviz.Digraph)
    graph.node("y", fillcolor="gold")
    assert 'fill="gold"' in graph._repr_mimebundle_()["image/svg+xml"]
    assert Image.open(graph.render(tmp_path / "xor", format="png")).format == "PNG"
    graph.graph_attr["layout"] = "dot"
    graph.edge("y", "added")
    assert b">added</text>" in graph.pipe("svg")
    with pytest.raises(mp.Error, match="cannot draw this graph as nonsense"):
        graph.pipe("nonsense")


def test_the_picture_in_the_readme_is_current():
    def texts(svg):
        return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]

    shown = (Path(__file__).parents[2] / "docs" / "xor.svg").read_bytes()
    assert texts(shown) == texts(write_diagram(mp.compile("x1 xor x2"), ".svg"))
