from hypothesis import given, settings

import mpcompile as mp
from mpcompile.model.builder import CircuitBuilder
from mpcompile.synthesis.annealing import search
from mpcompile.synthesis.annealing.search import anneal
from tests.reference import circuit_answers, every_pattern
from tests.strategies import circuits
from tests.synthesis.test_optimise import DATA


@settings(deadline=None)
@given(circuits(max_inputs=6, max_gates=60))
def test_annealing_keeps_the_function(circuit):
    patterns = every_pattern(len(circuit.inputs))
    assert circuit_answers(anneal(circuit), patterns) == circuit_answers(circuit, patterns)


def test_annealing_finds_the_seven_gates_of_a_full_adder():
    builder = CircuitBuilder()
    a, b, c = map(builder.input, "abc")
    carry = builder.any_(builder.and_(*pair) for pair in [(a, b), (a, c), (b, c)])
    assert len(anneal(builder.build({"s": builder.parity([a, b, c]), "carry": carry})).gates) == 7


def test_a_circuit_that_keeps_growing_stays_within_its_memory_and_right(monkeypatch):
    monkeypatch.setattr(search, "HOT", 100.0)
    monkeypatch.setattr(search, "COLD", 100.0)
    circuit = mp.load(DATA / "structured" / "multiplier8.bench")
    grown = anneal(circuit)
    patterns = [[k * 40503 >> bit & 1 for bit in range(16)] for k in range(200)]
    assert len(grown.gates) > len(circuit.gates)
    assert circuit_answers(grown, patterns) == circuit_answers(circuit, patterns)


def test_an_annealed_compile_is_repeatable():
    source = DATA / "structured" / "adder32.bench"
    assert mp.compile(source, timing="hold") == mp.compile(source, timing="hold")
