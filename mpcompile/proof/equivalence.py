"""Whether two circuits give the same answers: the methods, from the cheapest up."""

from typing import NamedTuple

from mpcompile.model.arrays import Bits
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import counted
from mpcompile.proof import sweeping
from mpcompile.proof.looking_back import look_back
from mpcompile.proof.miter import is_silent, miter
from mpcompile.proof.patterns import try_all, try_random, try_states, used_inputs
from mpcompile.proof.unrolling import search_ticks

MAX_EXHAUSTIVE_INPUTS = 20
_SWEEP_FIRST = 2**29  # word operations; past this, shrink the circuit before trying every pattern
_RANDOM_WORDS = 256
_RANDOM_TICKS, _SEQUENCE_WORDS = 64, 8


class Budget(NamedTuple):
    """The work allowed, in units that do not depend on the machine. 0 leaves a method out."""

    gate_conflicts: int = 0  # of SAT, to merge one pair of gates
    conflicts: int = 0  # of SAT, for what sweeping leaves
    diagram_nodes: int = 0
    word_operations: int = 0  # to try every pattern after all
    induction_ticks: int = 0
    latches: int = 0  # the most for ABC, whose time grows with the square of a delay
    search_ticks: int = 0


class Finding(NamedTuple):
    equal: bool | None
    how: str = ""  # such as "proved on all 4 patterns" or "tested on 16,384 patterns"
    witness: Bits | None = None  # (ticks, inputs); the circuits differ at the last
    depth: int = 0  # with memory: no sequence this long, or shorter, tells them apart
    wrong_rows: int | None = None


def decide(first: Circuit, second: Circuit, budget: Budget) -> Finding:
    """Compare two circuits whose ports are in the same order."""
    alarm = miter(first, second)
    if first.has_memory or second.has_memory:
        return _with_memory(alarm, budget) if alarm.has_memory else _at_once(alarm, budget, True)
    return _at_once(alarm, budget, False)


def _at_once(alarm: Circuit, budget: Budget, timed: bool) -> Finding:
    width = len(alarm.inputs)
    every = f"on all {counted(2**width, 'pattern')}" if width < 40 else f"on all 2^{width} patterns"
    proved = Finding(True, "proved for every input sequence" if timed else f"proved {every}")
    is_narrow = len(used_inputs(alarm)) <= MAX_EXHAUSTIVE_INPUTS
    if is_narrow and budget.gate_conflicts and _word_operations(alarm) > _SWEEP_FIRST:
        alarm = sweeping.swept(alarm, budget.gate_conflicts)
    if is_silent(alarm):
        return proved._replace(wrong_rows=0)
    if is_narrow:
        return _exhaustively(alarm, proved)
    if (witness := try_random(alarm, 1, _RANDOM_WORDS)) is not None:
        return Finding(False, witness=witness)
    if budget.gate_conflicts and is_silent(alarm := sweeping.swept(alarm, budget.gate_conflicts)):
        return Finding(True, "proved by SAT sweeping")
    # A little SAT first, since a difference is mostly much easier to find than a proof.
    conflicts = sweeping.scaled(budget.conflicts, alarm)
    if found := _by_sat(alarm, conflicts // 10):
        return found
    if _word_operations(alarm) <= budget.word_operations:
        return _exhaustively(alarm, proved)
    if budget.diagram_nodes and sweeping.silent_by_diagram(alarm, budget.diagram_nodes):
        return Finding(True, "proved by a decision diagram")
    tested = Finding(None, f"tested on {counted(64 * _RANDOM_WORDS, 'pattern')}")
    return _by_sat(alarm, conflicts) or tested


def _word_operations(alarm: Circuit) -> int:
    """The work of trying every pattern, 64 at a time."""
    return len(alarm.gates) << len(used_inputs(alarm)) >> 6


def _by_sat(alarm: Circuit, conflicts: int) -> Finding | None:
    silent, witness = search_ticks(alarm, 1, conflicts)
    if witness is not None:
        return Finding(False, witness=witness)
    return Finding(True, "proved by SAT") if silent else None


def _exhaustively(alarm: Circuit, proved: Finding) -> Finding:
    witness, count = try_all(alarm)
    finding = proved if witness is None else Finding(False, witness=witness)
    return finding._replace(wrong_rows=count)


def _with_memory(alarm: Circuit, budget: Budget) -> Finding:
    witness, states = try_states(alarm)
    if witness is not None:
        return Finding(False, witness=witness, depth=len(witness) - 1)
    if states:
        return Finding(True, f"proved for every input sequence, over {counted(states, 'state')}")
    witness = try_random(alarm, _RANDOM_TICKS, _SEQUENCE_WORDS)
    if witness is None and (past := look_back(alarm)):
        finding = _at_once(past.alarm, budget, True)
        if finding.equal:
            return Finding(True, "proved for every input sequence")
        if finding.witness is not None:
            witness = past.sequence(finding.witness[0], len(alarm.inputs))
    if witness is not None:
        depth, shorter = search_ticks(alarm, len(witness) - 1, budget.conflicts)
        return Finding(False, witness=witness if shorter is None else shorter, depth=depth)
    proved = Finding(True, "proved for every input sequence, by induction")
    per_gate = sweeping.scaled(budget.gate_conflicts, alarm) + 1
    within_reach = alarm.latch_count <= budget.latches
    for doubling in range(budget.induction_ticks.bit_length() if within_reach else 0):
        if sweeping.silent_by_induction(alarm, 1 << doubling, per_gate):
            return proved
    depth = 0
    if budget.search_ticks:
        needed = within_reach and sweeping.reach(alarm, budget.search_ticks, budget.gate_conflicts)
        if needed is True:
            return proved
        depth, witness = search_ticks(alarm, needed or budget.search_ticks, budget.conflicts)
        if witness is not None:
            return Finding(False, witness=witness, depth=depth)
    sequences = 64 * _SEQUENCE_WORDS
    tested = f"tested on {sequences * _RANDOM_TICKS:,} patterns, in {sequences} sequences"
    return Finding(None, tested, depth=depth)
