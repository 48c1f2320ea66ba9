"""Outputs that are simple functions of the inputs, however tangled their gates."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mpcompile.lowering.sums import at_least
from mpcompile.model.arrays import Bits, Bools
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit
from mpcompile.model.table import all_patterns
from mpcompile.proof.equivalence import Budget, decide
from mpcompile.proof.separability import smallest_weights
from mpcompile.simulation.circuits import run_packed, tabulate
from mpcompile.simulation.packing import pack, unpack
from mpcompile.synthesis.draft import Draft, Unit
from mpcompile.synthesis.threshold.arithmetic.heap import add_up, fits_adder
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.sketch import DraftBuilder, Sketch

TABULATED_INPUTS = 16
_WIDEST_GUESS, _GUESSED_OUTPUTS, _GUESSES, _BOUNDARY_PAIRS = 256, 4, 6, 512


class Cone(NamedTuple):
    """One output as a circuit of its own, over just the inputs that it reads."""

    output: int
    inputs: list[int]  # nodes of the whole
    circuit: Circuit
    fires: Bools | None  # its truth table, if it is narrow enough
    care: Bools | None


def find_cones(circuit: Circuit) -> list[Cone]:
    """Return the cones of all narrow outputs, and of the wide ones if they are few."""
    gates = circuit.gates.tolist()
    supports: list[frozenset[int] | None] = [frozenset()]
    supports += [frozenset([node]) for node in range(1, circuit.first_gate)]
    few = len(circuit.outputs) <= _GUESSED_OUTPUTS
    widest = _WIDEST_GUESS if few else TABULATED_INPUTS
    for a, b in gates:
        supports.append(_joined(supports[a >> 1], supports[b >> 1], widest))
    cones = []
    roots = zip(circuit.output_literals.tolist(), circuit.dont_cares.tolist(), strict=True)
    for output, (root, free) in enumerate(roots):
        support = _joined(supports[root >> 1], supports[free >> 1], widest)
        if support and len(support) > 1:
            cone = _extract(circuit, gates, sorted(support), root, free)
            fires = care = None
            if len(support) <= TABULATED_INPUTS:
                table = tabulate(cone)
                fires, care = table.values[:, 0] == 1, table.care[:, 0]
            cones.append(Cone(output, sorted(support), cone, fires, care))
    return cones


def _joined(
    first: frozenset[int] | None, second: frozenset[int] | None, widest: int
) -> frozenset[int] | None:
    if first is None or second is None:
        return None
    union = first if second <= first else second if first <= second else first | second
    return union if len(union) <= widest else None


def _extract(
    circuit: Circuit, gates: list[list[int]], inputs: list[int], root: int, free: int
) -> Circuit:
    inner, pending = set(), [root >> 1, free >> 1]
    while pending:
        if (node := pending.pop()) >= circuit.first_gate and node not in inner:
            inner.add(node)
            pending += (literal >> 1 for literal in gates[node - circuit.first_gate])
    number = {old: 2 * new for new, old in enumerate([0, *inputs, *sorted(inner)])}
    kept = [literal for node in sorted(inner) for literal in gates[node - circuit.first_gate]]
    *operands, root, free = (number[lit >> 1] | lit & 1 for lit in [*kept, root, free])
    return Circuit([*map(str, inputs)], ["y"], operands, [root], dont_cares=[free])


def single_neurons(cones: list[Cone], limits: Limits) -> Iterator[tuple[Cone, Unit]]:
    """Yield the outputs that one neuron can compute."""
    cap = None if limits.weight > 2**53 else int(limits.weight)
    for cone in cones:
        found = None
        if cone.fires is None or cone.care is None:
            found = _guess(cone.circuit, cap) if len(cone.inputs) <= limits.fanin else None
        elif _unate(cone.fires, cone.care):
            rows = all_patterns(len(cone.inputs))[cone.care]
            found = smallest_weights(rows, cone.fires[cone.care], cap)
        if found and limits.allow(*found):
            sources = (node for node, weight in zip(cone.inputs, found[0], strict=True) if weight)
            yield cone, Unit(tuple(sources), tuple(filter(None, found[0])), found[1])


def _unate(fires: Bools, care: Bools) -> bool:
    """No input both raises and lowers the output, as is true of every neuron."""
    for place in range(len(fires).bit_length() - 1):
        on, off = (rows.reshape(-1, 2, 1 << place) for rows in (fires & care, ~fires & care))
        if (off[:, 0] & on[:, 1]).any() and (on[:, 0] & off[:, 1]).any():
            return False
    return True


def _guess(cone: Circuit, max_weight: int | None) -> tuple[tuple[int, ...], int] | None:
    """Fit weights to patterns on either side of the function's boundary, until they are proved."""
    if cone.dont_cares.any():
        return None
    rng, width = np.random.default_rng(0), len(cone.inputs)

    def answers(patterns: Bits) -> Bools:
        return unpack(run_packed(cone, pack(patterns)), len(patterns))[:, 0] == 1

    rows = (rng.random((_BOUNDARY_PAIRS, width)) < rng.random((_BOUNDARY_PAIRS, 1))).view(np.uint8)
    for _ in range(_GUESSES):
        fires = answers(rows)
        if 0 < fires.sum() < len(rows):
            on, off = (rng.choice(rows[side], _BOUNDARY_PAIRS) for side in (fires, ~fires))
            for _ in range(2 * width.bit_length()):
                between = np.where(rng.random(on.shape) < 0.5, on, off)
                up = answers(between)[:, None]
                on, off = np.where(up, between, on), np.where(up, off, between)
            rows = np.vstack([rows, on, off])
        if not (found := smallest_weights(rows, answers(rows), max_weight)):
            return None
        builder = CircuitBuilder()
        neuron = at_least(builder, [*map(builder.input, cone.inputs)], *found)
        budget = Budget(1_000, 20_000, diagram_nodes=200_000, word_operations=2**30)
        finding = decide(cone, builder.build({"y": neuron}), budget)
        if finding.witness is None:
            return found if finding.equal else None
        flips = rng.random((_BOUNDARY_PAIRS, width)) < 2 / width
        rows = np.vstack([rows, finding.witness, finding.witness ^ flips])
    return None


def with_neurons(sketch: Sketch, neurons: list[tuple[Cone, Unit]]) -> Sketch:
    """Put in the single neurons; one that used don't-cares cannot serve other readers."""
    units, outputs, fresh = dict(sketch.units), list(sketch.outputs), sketch.next_node
    for cone, unit in neurons:
        if outputs[cone.output] in units:
            if cone.circuit.dont_cares[0] != FALSE:
                outputs[cone.output], fresh = fresh, fresh + 1
            units[outputs[cone.output]] = unit
    return replace(sketch, units=units, outputs=outputs, observed=outputs).sorted()


def with_counting(draft: Draft, cones: list[Cone], limits: Limits) -> Draft | None:
    """Rebuild the outputs that depend only on how many inputs are 1; None if there are none."""
    builder = DraftBuilder(draft.input_count)
    outputs, found = builder.include(draft), False
    for cone in cones if fits_adder(limits) else ():
        width = len(cone.inputs)
        if cone.fires is None or width < 4:
            continue
        by_count = cone.fires[(1 << np.arange(width + 1)) - 1]
        if (cone.fires != by_count[np.bitwise_count(np.arange(1 << width))]).any():
            continue
        steps = np.flatnonzero(np.diff(by_count)).tolist()
        literals = [2 * node for node in cone.inputs]
        if len(steps) == width:
            [changed] = add_up(builder, limits, [literals], [True], bounded=False)
        elif width <= limits.fanin:
            reached = [builder.add(((literal, 1) for literal in literals), k + 1) for k in steps]
            changed = builder.add(((literal, (-1) ** i) for i, literal in enumerate(reached)), 1)
        else:
            continue
        outputs[cone.output], found = changed ^ int(by_count[0]), True
    return builder.build(outputs) if found else None
