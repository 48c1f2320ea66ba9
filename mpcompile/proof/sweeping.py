"""The proofs that ABC makes. Where it is not installed, each of them just gets nowhere."""

import re
from contextlib import suppress

from mpcompile.formats.abc import Unavailable, run_abc, transform
from mpcompile.model.circuit import Circuit
from mpcompile.simulation.integers import random_columns

_USUAL_GATES = 5_000
_GROWTH, _HEADWAY = 5, 0.8
_FEW_TWINS, _SIGNATURE_BITS = 0.15, 256
_PDR_SECONDS = 60  # a last resort: the method has no limit of its own on its total work


def swept(alarm: Circuit, conflicts: int) -> Circuit:
    """Merge the gates that SAT proves equal within `conflicts` each (Kuehlmann et al., 2002).

    A hopeless sweep costs in proportion to the allowance, so that starts low, the more so in a
    large circuit or one with little to merge, and grows only while the circuit shrinks.
    """
    least, usual = conflicts // 50, scaled(conflicts, alarm) // _GROWTH
    allowed = 1 + (usual if usual > least and _twin_share(alarm) > _FEW_TWINS else least)
    with suppress(Unavailable):
        while True:
            before = len(alarm.gates)
            alarm = transform(alarm, f"&get; &fraig -z -C {allowed}; &put")
            if allowed >= conflicts or not 0 < len(alarm.gates) < _HEADWAY * before:
                break
            allowed = min(conflicts, allowed * _GROWTH)
    return alarm


def _twin_share(alarm: Circuit) -> float:
    """The share of gates that random patterns cannot tell from an earlier node or its negation."""
    table = random_columns(alarm, _SIGNATURE_BITS)
    return (len(table) - len(set(table))) / 2 / max(1, len(alarm.gates))


def scaled(conflicts: int, alarm: Circuit) -> int:
    """A conflict takes longer in a large circuit, so fewer make the same work."""
    return conflicts * _USUAL_GATES // max(len(alarm.gates), _USUAL_GATES)


def silent_by_diagram(alarm: Circuit, nodes: int) -> bool:
    """Whether a decision diagram of at most `nodes` shows the alarm to be 0. It suits sums."""
    return _never_true(alarm, f"collapse -B {nodes}; strash")


def silent_by_induction(alarm: Circuit, ticks: int, conflicts: int) -> bool:
    """Whether signals that stay equal over `ticks` silence the alarm (van Eijk, 2000)."""
    return _never_true(alarm, f"zero; scorr -F {ticks} -C {conflicts}; cone -O 0")


def reach(alarm: Circuit, ticks: int, conflicts: int) -> bool | int:
    """Run IC3 (Bradley, 2011): True for a proof, else how many ticks sound the alarm, or 0."""
    printed = _run(alarm, f"zero; pdr -F {ticks} -C {conflicts} -T {_PDR_SECONDS}")
    found = re.search(r"was asserted in frame (\d+)", printed)
    return int(found[1]) + 1 if found else "Property proved" in printed


def _never_true(alarm: Circuit, script: str) -> bool:
    return "UNSATISFIABLE" in _run(alarm, f"{script}; dsat -C 1")


def _run(alarm: Circuit, script: str) -> str:
    try:
        return run_abc(f"read_aiger alarm.aig; {script}", {"alarm.aig": alarm})
    except Unavailable:
        return ""
