from itertools import product
from pathlib import Path

import pytest
from hypothesis import given

import mpcompile as mp
from mpcompile.model.builder import CircuitBuilder
from mpcompile.synthesis.timing import differences, schedule
from tests.reference import circuit_answers, network_answers
from tests.strategies import circuits

STRUCTURED = Path(__file__).parent.parent / "data" / "structured"


def gates_of(held):
    """The sources of each neuron that is no relay, without the bias, and the outputs' nodes."""
    gates, origin = {}, {}
    for node, (sources, _, _) in enumerate(held.rows(), held.first_neuron):
        if len(sources) == 1 and sources[0]:
            origin[node] = sources[0]
        else:
            gates[node] = [source for source in sources if source]
    return gates, [origin.get(node, node) for node in held.output_nodes.tolist()]


def fewest_neurons_by_trying_every_timing(held):
    gates, outputs = gates_of(held)
    counts = []
    for choice in product(range(1, held.latency + 1), repeat=len(gates)):
        time = dict(zip(gates, choice, strict=True))
        taps = [(u, time[v] - 1 - time.get(u, 0)) for v in gates for u in gates[v]]
        taps += [(u, held.latency - time.get(u, 0)) for u in outputs]
        if all(tap >= 0 for _, tap in taps):
            counts.append(len(gates) + sum(dict(sorted(taps)).values()))
    return min(counts)


@given(circuits(max_gates=5).filter(lambda circuit: len(circuit.gates) <= 5))
def test_stream_has_the_least_latency_and_the_fewest_relays(circuit):
    held = mp.compile(circuit, timing="hold", optimize=False)
    net = mp.compile(circuit, optimize=False)
    assert held.period == held.latency == max(1, held.paths.depth.max())
    assert (net.latency, net.period) == (held.latency, 1)
    assert net.neuron_count == fewest_neurons_by_trying_every_timing(held)


@given(circuits(max_gates=30, max_latches=4))
def test_the_flow_method_finds_as_few_relays_as_simplex(circuit):
    by_simplex = mp.compile(circuit, optimize=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(differences, "SIMPLEX_ARCS", 0)
        assert mp.compile(circuit, optimize=False).neuron_count == by_simplex.neuron_count


def test_a_flow_cut_short_still_gives_a_right_network(monkeypatch):
    circuit = mp.load(STRUCTURED / "multiplier8.bench")
    best = mp.compile(circuit, optimize=False)
    for name, value in {"SIMPLEX_ARCS": 0, "MAX_ARC_VISITS": 0, "ROUGH_PHASES": 1}.items():
        monkeypatch.setattr(differences, name, value)
    net = mp.compile(circuit, optimize=False)
    patterns = [[k * 40503 >> bit & 1 for bit in range(16)] for k in range(8)]
    assert network_answers(net, patterns) == circuit_answers(circuit, patterns)
    assert best.neuron_count < net.neuron_count


def test_retiming_by_blocks_comes_close_to_the_fewest_relays(monkeypatch):
    circuit = mp.load(STRUCTURED / "multiplier8.bench")
    best = mp.compile(circuit, optimize=False)
    monkeypatch.setattr(schedule, "MAX_WHOLE", 0)
    monkeypatch.setattr(schedule, "BLOCK", 200)
    net = mp.compile(circuit, optimize=False)
    patterns = [[k * 40503 >> bit & 1 for bit in range(16)] for k in range(8)]
    assert network_answers(net, patterns) == circuit_answers(circuit, patterns)
    assert best.neuron_count <= net.neuron_count < 1.05 * best.neuron_count


def test_too_many_relays_are_refused_and_hold_is_the_remedy():
    builder = CircuitBuilder()
    signal = builder.input("x0")
    for k in range(1, 4600):
        signal = builder.and_(signal ^ 1, builder.input(f"x{k}"))
    chain = builder.build({"y": signal})
    with pytest.raises(mp.LimitError, match="--timing hold"):
        mp.compile(chain, optimize=False)
    assert mp.compile(chain, timing="hold", optimize=False).neuron_count <= 4600
