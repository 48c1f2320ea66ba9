import json
from fractions import Fraction
from pathlib import Path

import networkx
import pytest
from hypothesis import example, given

import mpcompile as mp
from mpcompile.formats.mpn import read_mpn, write_mpn
from mpcompile.formats.node_link import read_json, write_json
from mpcompile.model.wiring import Neuron, wire
from tests.formats.exports import samples
from tests.strategies import networks

SAVED = Path(__file__).parents[1] / "data" / "format1"
NETWORKS = samples.NUMBERS.flatmap(lambda numbers: networks(True, numbers))
XOR = "inputs: x1 x2\nz1 = 2*x1 - x2 >= 2\nz2 = 2*x2 - x1 >= 2\ny = 2*z1 + 2*z2 >= 2\noutputs: y\n"


def text_of(net):
    return "".join(write_mpn(net))


@pytest.mark.parametrize("name", ["network.mpn", "network.json"])
def test_files_of_format_1_open_in_every_release(name):
    tenth = Fraction(1, 10)
    neurons = [
        Neuron("z", [("x1", 7 * tenth), ("carry in", tenth)], 8 * tenth),
        Neuron('a"b', [(None, 2), ("温度", -1), ("z", -(10**23) - 1)], 2),
        Neuron("q", [("z", 1), ("q", 1), ('a"b', -2)], 1, True),
        Neuron("never", [], 1),
    ]
    expected = wire(["x1", "carry in", "温度"], neurons, {"22": "q", "never": "never"}, 3, 2)
    assert mp.load(SAVED / name) == expected


@given(NETWORKS)
@example(samples.oddly_named())
@example(wire([], [Neuron("inputs", [(None, 0)], 0)], {"period": "inputs"}, 5, 7))
@example(wire(["e", "e1"], [Neuron("y", [(None, 2), ("e", -1), ("e1", 2)], 0)], {"e": "y"}))
def test_both_files_round_trip_exactly(net):
    assert read_mpn(text_of(net), "net.mpn") == net
    assert read_json("".join(write_json(net)), "net.json") == net


def test_the_textbook_network_is_written_as_it_was_typed():
    net = read_mpn(XOR, "xor.mpn")
    assert (text_of(net), net.latency, net.period) == (XOR, 2, 1)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("y=2a-b>=2 # and not", "y = 2*a - b >= 2"),
        ("y = 2 · a − .5 × b ≥ −1.50", "y = 2*a - 0.5*b >= -1.5"),
        ("y = a + -2*b + a >= +1", "y = 2*a - 2*b >= 1"),
        ("y = 1e-3*a + 2.5E2 >= 1e1", "y = 0.001*a + 250 >= 10"),
        ('"y" = -a - 1 >= 0', "y = -a - 1 >= 0"),
    ],
)
def test_a_neuron_is_read_as_people_type_it(typed, tidy):
    net = read_mpn(f"Outputs: y\n\n  {typed}\ninputs: a, b\n", "net.mpn")
    assert text_of(net).splitlines()[1] == tidy


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("y = a + c >= 1", r"line 2: 'c' is no input or neuron\n  y = a \+ c >= 1\n {10}\^"),
        ("y = a b >= 1", "line 2: expected a term"),
        ("y = a + b > 1", "line 2: expected a term, or >="),
        ("y = 0,5*a >= 1", "line 2: expected a term"),
        ("y = a >= 0,5", "line 2: cannot read"),
        ("y = a*2 >= 1", "line 2: expected a term"),
        ("y = a + >= 1", "line 2: expected a term"),
        ("y = >= 1", "line 2: expected a term"),
        ("y = a >= b", "line 2: expected a term"),
        ("y = 2e1 >= 1", "may be one number, or a weight on e1"),
        ("y = 1e999*a >= 1", "more than 400 digits"),
        ("a = b >= 1", "'a' is defined twice"),
        ("z = a >= 1", "line 3: 'y' is no neuron"),
        ("y = a >= 1\noutputs: a", "add a relay: y = a >= 1"),
        ("y = a >= 1\ninitial: z", "'z' is no neuron"),
        ("y = a >= 1\nperiod: 0", "period must be a whole number from 1"),
        ("y = a >= 1\nlatency: 1.5", "whole number"),
    ],
)
def test_a_wrong_line_is_named(line, message):
    with pytest.raises(mp.Error, match=message):
        read_mpn(f"inputs: a b e1\n{line}\noutputs: y\n", "net.mpn")


def test_networkx_opens_the_json_and_its_own_json_opens_here():
    net = read_mpn(XOR, "xor.mpn")
    graph = networkx.node_link_graph(json.loads("".join(write_json(net))), edges="edges")
    assert networkx.utils.graphs_equal(graph, net.to_networkx())
    for key in ("edges", "links"):
        assert read_json(json.dumps(networkx.node_link_data(graph, edges=key)), "x.json") == net


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "is in format 2, .* upgrade"),
        ('"threshold": 2, ', "", "'z1' has no 'threshold'"),
        ('"weight": 2', '"weight": NaN', r"weight of \('x1', 'z1'\) must be a number"),
        ('"weight": 2', f'"weight": {"9" * 5000}', "too long"),
        ('"kind": "input"', '"kind": "sensor"', "'x1' needs a 'kind'"),
        ('"source": "x2", "target": "z1"', '"source": "x1", "target": "z1"', "listed twice"),
        ('"target": "z1"', '"target": "x2"', "from a node to a neuron"),
        ('"id": "z2"', '"id": "z1"', "two nodes have the id 'z1'"),
        ('"id": "z2"', '"id": []', "entry 4 of 'nodes'"),
        ('"initial": 0', '"initial": 2', "must be 0 or 1"),
        ('"directed": true', '"directed": false', "must be directed"),
        ('"nodes": [', '"nodes": [,', "line 3: not JSON"),
        ('"nodes": [', '"nodes": ' + "[" * 200_000, "too deep"),
    ],
    ids=lambda text: text[:20],
)
def test_wrong_json_is_refused_by_name(old, new, message):
    text = "".join(write_json(read_mpn(XOR, "xor.mpn")))
    with pytest.raises(mp.Error, match=f"^xor.json.*{message}"):
        read_json(text.replace(old, new, 1), "xor.json")
