"""Each method of proof, on its own, against a plain search."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mpcompile.model.builder import CircuitBuilder
from mpcompile.proof import equivalence, sweeping
from mpcompile.proof.equivalence import Budget, decide
from mpcompile.proof.looking_back import look_back
from mpcompile.proof.miter import is_silent
from mpcompile.proof.patterns import try_all, try_states
from mpcompile.proof.unrolling import search_ticks
from tests.reference import circuit_answers, every_pattern
from tests.strategies import circuits

AMPLE = Budget(1000, 20_000, 50_000, induction_ticks=4, latches=1000, search_ticks=100)


def as_alarm(circuit):
    """The AND of the outputs, which is often silent or sounds late."""
    builder = CircuitBuilder()
    leaves = [*map(builder.input, circuit.inputs)]
    latches = [*map(builder.latch, circuit.latch_initial.tolist())]
    table = builder.include(circuit, leaves + latches)
    for latch, literal in zip(latches, circuit.latch_next, strict=True):
        builder.connect(latch, table[literal])
    return builder.build({"alarm": builder.all_(table[x] for x in circuit.output_literals)})


def first_sounding(alarm):
    """The length of a shortest sequence that sounds the alarm, or 0."""
    frontier, seen = [[]], {tuple(map(int, alarm.latch_initial))}
    for sequence in frontier:
        for pattern in every_pattern(len(alarm.inputs)):
            longer = [*sequence, pattern]
            sounds, *state = circuit_answers(
                alarm, longer, [*alarm.output_literals, *alarm.latch_next]
            )[-1]
            if sounds:
                return len(longer)
            if tuple(state) not in seen:
                seen.add(tuple(state))
                frontier.append(longer)
    return 0


def sounds_at_the_end(alarm, witness):
    return circuit_answers(alarm, witness.tolist())[-1] == [1]


@settings(max_examples=15)
@given(circuits(max_inputs=7).map(as_alarm))
def test_methods_without_memory_agree_with_brute_force(alarm):
    count = sum(row[0] for row in circuit_answers(alarm, every_pattern(len(alarm.inputs))))
    witness, counted = try_all(alarm)
    assert counted == count
    silent, found = search_ticks(alarm, 1, 1000)
    assert silent == (count == 0) == is_silent(sweeping.swept(alarm, 100))
    assert sweeping.silent_by_diagram(alarm, 1000) == (count == 0)
    assert not count or (sounds_at_the_end(alarm, witness) and sounds_at_the_end(alarm, found))


@settings(max_examples=30)
@given(circuits(max_inputs=2, max_latches=5).map(as_alarm).filter(lambda c: c.has_memory))
def test_methods_with_memory_agree_with_a_search_of_states(alarm):
    length = first_sounding(alarm)
    witness, states = try_states(alarm)
    silent, found = search_ticks(alarm, 33, 10_000)
    reached = sweeping.reach(alarm, 40, 1000)
    if length:
        assert len(witness) == len(found) == silent + 1 == length
        assert sounds_at_the_end(alarm, witness) and sounds_at_the_end(alarm, found)
        assert reached is not True and reached >= length
        assert not sweeping.silent_by_induction(alarm, 2, 100)
    else:
        assert (witness, found, silent, reached) == (None, None, 33, True) and states


@st.composite
def alarms_without_loops(draw):
    builder = CircuitBuilder()
    signals = [0, builder.input("a"), builder.input("b")]

    def pick():
        return draw(st.sampled_from(signals[::-1])) ^ draw(st.booleans())

    for is_latch in draw(st.lists(st.booleans(), max_size=9)):
        if is_latch:
            builder.connect(signal := builder.latch(draw(st.booleans())), pick())
        else:
            signal = builder.and_(pick(), pick())
        signals.append(signal)
    return builder.build({"alarm": builder.all_([pick(), pick(), pick()])})


@settings(max_examples=300)
@given(alarms_without_loops())
def test_looking_back_agrees_with_a_search_of_states(alarm):
    past = look_back(alarm)
    witness, _ = try_all(past.alarm)
    assert (witness is not None) == (first_sounding(alarm) > 0)
    assert witness is None or sounds_at_the_end(alarm, past.sequence(witness[0], 2))


def delayed_and(before, after):
    builder = CircuitBuilder()

    def delay(signal, ticks):
        for _ in range(ticks):
            builder.connect(later := builder.latch(), signal)
            signal = later
        return signal

    both = builder.all_(delay(builder.input(name), before) for name in "xz")
    return builder.build({"y": delay(both, after)})


def test_a_long_delay_moved_across_a_gate_is_proved_equal():
    assert decide(delayed_and(3000, 0), delayed_and(1, 2999), Budget()).equal


def test_long_delays_that_differ_by_one_are_told_apart():
    first, second = delayed_and(300, 0), delayed_and(0, 301)
    run = decide(first, second, Budget()).witness.tolist()
    assert circuit_answers(first, run)[-1] != circuit_answers(second, run)[-1]


def adder(width, majority_carry, fault=()):
    builder = CircuitBuilder()
    inputs = [builder.input(f"x{i}") for i in range(2 * width)]
    carry, outputs = 0, {}
    for i, (a, b) in enumerate(zip(inputs[::2], inputs[1::2], strict=True)):
        outputs[f"s{i}"] = builder.xor(builder.xor(a, b), carry)
        passes = builder.or_(a, b) if majority_carry else builder.xor(a, b)
        carry = builder.or_(builder.and_(a, b), builder.and_(passes, carry))
    rare = builder.all_(x ^ 1 ^ bit for x, bit in zip(inputs, fault, strict=False)) if fault else 0
    return builder.build(outputs | {"c": builder.xor(carry, rare)})


@pytest.mark.parametrize(
    "budget",
    [Budget(gate_conflicts=100), Budget(conflicts=10_000), Budget(diagram_nodes=10_000)],
)
def test_each_method_proves_two_adders_equal(budget):
    assert decide(adder(24, True), adder(24, False), budget).equal is True


def test_random_testing_is_never_called_a_proof():
    finding = decide(adder(24, True), adder(24, False), Budget())
    assert (finding.equal, finding.how) == (None, "tested on 16,384 patterns")


@pytest.mark.parametrize(("width", "budget"), [(24, AMPLE), (12, Budget(word_operations=10**9))])
def test_a_fault_on_one_pattern_is_found(width, budget):
    fault = random.Random(1).choices((0, 1), k=2 * width)
    finding = decide(adder(width, True), adder(width, False, fault), budget)
    assert finding.witness.tolist() == [fault]


@pytest.mark.parametrize(("fault", "wrong_rows"), [((), 0), ((1, 0, 1), 2**9)])
def test_sweeping_before_every_pattern_keeps_the_count(monkeypatch, fault, wrong_rows):
    monkeypatch.setattr(equivalence, "_SWEEP_FIRST", 0)
    finding = decide(adder(6, True), adder(6, False, fault), AMPLE)
    assert (finding.equal, finding.wrong_rows) == (not fault, wrong_rows)


def lock(code, wide=24):
    """Opens after the patterns of `code`, in a row. It has too many inputs to try them all."""
    builder = CircuitBuilder()
    inputs, so_far = [builder.input(f"x{i}") for i in range(wide)], 1
    for word in code:
        opens = builder.all_([so_far, *(x ^ 1 ^ (word >> i & 1) for i, x in enumerate(inputs))])
        builder.connect(so_far := builder.latch(), opens)
    return builder.build({"open": opens})


def test_a_rare_sequence_is_found_and_is_the_shortest():
    code = random.Random(2).sample(range(2**24), 12)
    finding = decide(lock(code), lock([0, *code]), AMPLE)
    assert [sum(bit << i for i, bit in enumerate(row)) for row in finding.witness.tolist()] == code
    assert finding.depth == 11


def counter(bits):
    builder = CircuitBuilder()
    carry = builder.input("tick")
    for _ in range(bits):
        builder.connect(bit := builder.latch(), builder.xor(bit, carry))
        carry = builder.and_(bit, carry)
    return builder.build({"overflow": carry})


def test_a_difference_past_the_search_is_undecided_with_its_depth():
    finding = decide(counter(20), counter(21), AMPLE._replace(search_ticks=10))
    assert (finding.equal, finding.depth) == (None, 10)


def test_more_latches_than_the_budget_allows_are_only_searched():
    finding = decide(counter(20), counter(20), AMPLE._replace(latches=3))
    assert (finding.equal, finding.depth) == (None, 100)
    assert decide(counter(20), counter(20), AMPLE).equal


def test_without_abc_the_sat_solver_still_decides(monkeypatch):
    def missing(*_):
        raise sweeping.Unavailable

    monkeypatch.setattr(sweeping, "run_abc", missing)
    monkeypatch.setattr(sweeping, "transform", missing)
    assert decide(adder(16, True), adder(16, False), AMPLE).how == "proved by SAT"
