from decimal import Decimal

import networkx
import pytest
from hypothesis import given

import mpcompile as mp
from mpcompile.formats.mpn import read_mpn
from tests.formats.exports.samples import NUMBERS
from tests.reference import every_pattern, network_answers
from tests.strategies import networks


@pytest.fixture
def graph():
    graph = networkx.DiGraph(inputs=["b", "a"], outputs=["y"])
    graph.add_nodes_from("ab", kind="input")
    graph.add_node("y", kind="neuron", threshold=0.8)
    graph.add_weighted_edges_from([("a", "y", 0.7), ("b", "y", 0.1)])
    return graph


@given(NUMBERS.flatmap(lambda numbers: networks(True, numbers)))
def test_a_network_crosses_to_networkx_and_back_exactly(net):
    assert mp.from_networkx(net.to_networkx()) == net


def test_numbers_take_the_plainest_type_that_holds_them():
    text = "inputs: a b c\ny = 2*a + 0.1*b + 0.1000000000000000000001*c >= 1\noutputs: y"
    weights = [w for *_, w in read_mpn(text, "").to_networkx().edges(data="weight")]
    assert weights == [2, 0.1, Decimal("0.1000000000000000000001")]
    assert list(map(type, weights)) == [int, float, Decimal]


def test_a_graph_made_by_hand_is_a_network(graph):
    net = mp.from_networkx(graph)
    assert (net.inputs, net.latency, net.period) == (("b", "a"), 1, 1)
    assert network_answers(net, every_pattern(2)) == [[0], [0], [0], [1]]


@pytest.mark.parametrize("key", ["inputs", "outputs", "kind", "threshold", "weight"])
def test_a_missing_attribute_gets_no_default(graph, key):
    for attributes in (graph.graph, graph.nodes["y"], graph.edges["a", "y"]):
        attributes.pop(key, None)
    with pytest.raises(mp.Error, match=f"'{key}'"):
        mp.from_networkx(graph)


def test_the_listed_inputs_must_be_the_input_nodes(graph):
    graph.graph["inputs"] = ["a"]
    with pytest.raises(mp.Error, match="differ in b"):
        mp.from_networkx(graph)


def test_an_undirected_graph_is_refused(graph):
    with pytest.raises(mp.Error, match="DiGraph, not a Graph"):
        mp.from_networkx(graph.to_undirected())
