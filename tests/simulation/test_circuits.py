import os
import random

import llvmlite.binding as llvm
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import Circuit
from mpcompile.simulation import folding, interpreter, threads
from mpcompile.simulation.circuits import run_packed, run_sequences, run_streams, tabulate
from mpcompile.simulation.native import kernel, program
from mpcompile.simulation.native.kernel import Kernel
from mpcompile.simulation.native.llvm_text import VECTOR, module_text
from mpcompile.simulation.native.mapping import map_operations
from mpcompile.simulation.packing import exhaustive_words, pack, random_words, unpack
from tests.reference import circuit_answers, every_pattern
from tests.strategies import circuits


def random_bits(*shape):
    return np.random.default_rng(0).integers(0, 2, shape, np.uint8)


def tangle(seed, inputs, latches, gates):
    """Unsimplified gates, among them constants, with chains and rings of latches."""
    rng = random.Random(seed)
    first = 1 + inputs + latches
    pairs = [[rng.randrange(2 * node) for _ in "ab"] for node in range(first, first + gates)]
    anything = range(2 * (first + gates))
    plain_latches = range(2 + 2 * inputs, 2 * first, 2)
    return Circuit(
        [f"x{i}" for i in range(inputs)],
        [f"y{i}" for i in range(60)],
        pairs,
        rng.choices(anything, k=60),
        latch_next=[rng.choice(rng.choice([anything, plain_latches])) for _ in range(latches)],
        latch_initial=[rng.getrandbits(1) for _ in range(latches)],
    )


def plain_run(circuit, ticks):
    """Work on whole arrays, for (ticks, inputs, n) words or bytes."""
    zero = np.zeros(ticks.shape[2], ticks.dtype)
    state, result = [~zero if bit else zero for bit in circuit.latch_initial], []
    for rows in ticks:
        values = [v for leaf in (zero, *rows, *state) for v in (leaf, ~leaf)]
        for a, b in circuit.gates.tolist():
            values += [values[a] & values[b], ~(values[a] & values[b])]
        result.append([values[literal] for literal in circuit.output_literals])
        state = [values[literal] for literal in circuit.latch_next]
    return np.array(result)


@pytest.fixture(params=["this CPU", "no vector extensions"])
def cpu(request, monkeypatch):
    monkeypatch.setattr(program, "PIECE", 150)
    if request.param != "this CPU":
        monkeypatch.setattr(llvm, "get_host_cpu_features", llvm.FeatureMap)


@pytest.mark.parametrize("count", [0, 1, 63, 64, 65, 200])
def test_pattern_p_is_bit_p_of_the_words(count):
    bits = random_bits(count, 3)
    words = pack(bits)
    assert [
        [int(row[p // 64]) >> p % 64 & 1 for row in words] for p in range(count)
    ] == bits.tolist()
    assert np.array_equal(unpack(words, count), bits)


@pytest.mark.parametrize("inputs", [0, 1, 5, 6, 9])
def test_exhaustive_words_count_up(inputs):
    assert unpack(exhaustive_words(inputs), 2**inputs).tolist() == every_pattern(inputs)


@pytest.mark.parametrize(("rows", "signals"), [(1, 700), (13, 3), (1500, 5), (600, 40), (9, 0)])
def test_folding_puts_row_r_in_bit_r_over_width(rows, signals, monkeypatch):
    monkeypatch.setattr(folding, "TILE", 256)
    bits, width = random_bits(rows, signals), rows // 8 + 2
    octets = folding.fold(bits, width)
    assert all((octets[:, r % width] >> r // width & 1 == bits[r]).all() for r in range(rows))
    folding.unfold(octets, again := np.empty_like(bits))
    assert np.array_equal(again, bits)


@given(circuits())
def test_tabulate_gives_every_row(circuit):
    expected = circuit_answers(circuit, every_pattern(len(circuit.inputs)))
    assert tabulate(circuit).values.tolist() == expected


def test_tabulate_keeps_dont_cares():
    builder = CircuitBuilder()
    a, b = builder.input("a"), builder.input("b")
    assert tabulate(builder.build({"y": b}, {"y": builder.and_(a, b ^ 1)})).bits() == "01-1"


@settings(max_examples=80)
@given(circuits(max_latches=3), st.sampled_from([(1, 5), (1, 700), (2, 70), (9, 6), (70, 3)]))
def test_streams_are_separate_sequences(circuit, axes):
    bits = random_bits(*axes, len(circuit.inputs))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(interpreter, "BLOCK_BYTES", 64)
        result = run_streams(circuit, bits)
    assert result.tolist() == [circuit_answers(circuit, stream) for stream in bits]


@pytest.mark.parametrize("count", [0, 1, 129, 5000])
def test_interpreted_words_agree_with_plain_gates(count):
    circuit, words = tangle(count, 7, 0, 200), random_words(7, count)
    assert np.array_equal(run_packed(circuit, words), plain_run(circuit, words[None])[0])


def test_interpreted_sequences_agree_with_plain_gates():
    circuit, words = tangle(1, 4, 30, 200), random_words(80, 3).reshape(20, 4, 3)
    assert np.array_equal(run_sequences(circuit, words), plain_run(circuit, words))


@pytest.mark.parametrize("inputs", [0, 40])
def test_machine_code_takes_any_count_and_layout_of_words(inputs, cpu, monkeypatch):
    monkeypatch.setattr(threads, "LEAST_SHARE", 1e-3)
    circuit, words = tangle(inputs, inputs, 0, 900), random_words(inputs, 700)
    code = Kernel(circuit, 64)
    for part in (words, words[:, :1], words[:, 3:259], words[::-1], np.asfortranarray(words)):
        assert np.array_equal(code.run_packed(part), plain_run(circuit, part[None])[0])


@pytest.mark.parametrize(("lane", "width"), [(1, 1), (8, 5), (64, 150)])
def test_machine_code_carries_latches_from_call_to_call(lane, width, cpu, monkeypatch):
    monkeypatch.setattr(kernel, "STAGED_BYTES", 0)
    circuit = tangle(lane, 6, 80, 300)
    octets = np.random.default_rng(0).integers(0, 256, (150, 6, width), np.uint8)
    assert np.array_equal(Kernel(circuit, lane).run_ticks(octets), plain_run(circuit, octets))


@settings(max_examples=15)
@given(circuits(max_gates=40))
def test_machine_code_agrees_on_xor_rich_logic(circuit):
    words = random_words(len(circuit.inputs), 8)
    assert np.array_equal(Kernel(circuit, 64).run_packed(words), plain_run(circuit, words[None])[0])


def test_the_portable_code_compiles_for_arm():
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine(opt=0)
    text = module_text(program.Program(tangle(0, 5, 5, 80), 6), 5, 60, VECTOR, ternary=False)
    assert ".16b" in machine.emit_assembly(llvm.parse_assembly(text))


def test_a_full_adder_is_two_operations():
    builder = CircuitBuilder()
    a, b, c = map(builder.input, "abc")
    half = builder.xor(a, b)
    carry = builder.or_(builder.and_(a, b), builder.and_(half, c))
    assert len(map_operations(builder.build({"sum": builder.xor(half, c), "carry": carry}))) == 2


@pytest.mark.parametrize(("cpus", "runs"), [({5}, [(0, 9)]), ({0, 2, 4}, [(0, 3), (3, 6), (6, 9)])])
def test_threads_follow_the_cpus_that_the_process_may_use(cpus, runs, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: cpus, raising=False)
    seen = []
    threads.share_out(lambda *run: seen.append(run), 9, 10_000)
    assert sorted(seen) == runs
