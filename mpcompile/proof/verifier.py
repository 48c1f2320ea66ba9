"""From two sides to a verdict: decide, replay, and judge what was made by hand."""

from numbers import Integral

from mpcompile.errors import Error
from mpcompile.model.names import counted, listed
from mpcompile.model.network import Network
from mpcompile.proof import timing
from mpcompile.proof.equivalence import Budget
from mpcompile.proof.ports import absent
from mpcompile.proof.replay import explain
from mpcompile.proof.rules import broken_rules
from mpcompile.proof.sides import Outcome, Side, compare_sides
from mpcompile.proof.verdict import Verdict

DEFAULT_BUDGET, MAX_BUDGET = 100_000, 10**9


def reach_verdict(first: Side, second: Side, conflicts: int = DEFAULT_BUDGET) -> Verdict:
    budget = _budget(conflicts)
    outcome = compare_sides(first, second, budget)
    finding, summary = outcome.finding, _summary(outcome)
    late, broken, notes = list[str](), list[str](), _port_notes(first, second)
    for side, other in ((first, second), (second, first)):
        if not side.hand_made or not isinstance(net := side.logic, Network):
            continue
        label = f"in {side.title}, " if other.hand_made else ""
        faults = []
        if finding.equal is False:
            faults = timing.when_wrong(side, net, other, budget)
        elif faults := timing.when_right(side, net):
            held = f"equal if each pattern is held for {net.period} steps:"
            summary = summary.replace("equal:", held)
        late += [label + line for line in faults]
        if not (side.hand_set and side.hand_set.false):  # the rules speak of 0/1 inputs
            broken += [label + line for line in broken_rules(net)]
    counterexample, explanation = None, []
    if finding.witness is not None:
        bits = finding.witness.T if outcome.timed else finding.witness[0]
        counterexample = dict(zip(outcome.ports.inputs, bits.tolist(), strict=True))
        explanation = explain(first, second, outcome)
    return Verdict(
        equal=finding.equal,
        summary=summary,
        counterexample=counterexample,
        explanation=tuple(explanation),
        wrong_rows=None if outcome.timed else finding.wrong_rows,
        depth=max(0, finding.depth - outcome.lag),
        timing=tuple(late),
        rules=tuple(broken),
        notes=tuple(notes),
    )


def _budget(conflicts: int) -> Budget:
    """Scale every method's allowance from the one number that the user gives."""
    if not isinstance(conflicts, Integral) or not 0 <= conflicts <= MAX_BUDGET:
        raise Error(f"the budget is a whole number from 0 to {MAX_BUDGET:,}, not {conflicts!r}")
    return Budget(
        gate_conflicts=int(conflicts) // 20,
        conflicts=int(conflicts),
        diagram_nodes=int(conflicts),
        word_operations=int(conflicts) * 100_000,
        induction_ticks=4 if conflicts >= 20 else 0,
        latches=int(conflicts) // 5,
        search_ticks=int(conflicts) // 1_000,
    )


def _summary(outcome: Outcome) -> str:
    finding = outcome.finding
    if finding.equal:
        return f"equal: {finding.how}"
    if finding.witness is None:
        depth = counted(max(0, finding.depth - outcome.lag), "pattern")
        searched = f"; no sequence of up to {depth} tells them apart" if outcome.timed else ""
        return f"undecided: {finding.how} with no difference, which is no proof{searched}"
    if outcome.timed:
        least = ", and no shorter one does" if 0 < finding.depth == len(finding.witness) - 1 else ""
        length = counted(len(finding.witness), "pattern")
        return f"not equal: a sequence of {length} tells them apart{least}"
    width = len(outcome.ports.inputs)
    if finding.wrong_rows is None or width > 40:
        return "not equal: they differ on this pattern"
    return f"not equal: they differ on {finding.wrong_rows:,} of {counted(2**width, 'pattern')}"


def _port_notes(first: Side, second: Side) -> list[str]:
    notes = [
        f"{side.title} has no input {listed(names)}, so it is taken not to depend on that"
        for side, other in ((first, second), (second, first))
        if (names := absent(other.ports.inputs, side.ports.inputs))
    ]
    own = (*second.logic.inputs, *second.logic.outputs)
    pairs = zip((*second.ports.inputs, *second.ports.outputs), own, strict=True)
    if renamed := [f"{ours} with {theirs}" for ours, theirs in pairs if ours != theirs]:
        notes.append(f"matched {listed(renamed)}")
    return notes
