"""Running a counterexample again, a network by its plain sums, and setting out what goes wrong."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from mpcompile.lowering.networks import answers_settled
from mpcompile.model.arrays import Bits
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import listed
from mpcompile.model.network import BIAS, Network
from mpcompile.model.numbers import Exact, decimal_places, decimal_text
from mpcompile.proof.hand_set import HandSet
from mpcompile.proof.ports import positions
from mpcompile.proof.sides import Outcome, Side
from mpcompile.simulation.circuits import run_sequences
from mpcompile.simulation.packing import pack

_MAX_TERMS = 16
_MAX_NEURONS_SET_OUT = 12


class _Replay(NamedTuple):
    side: Side
    answers: list[int | None]  # in the order of the side's outputs; None where any will do
    seen: Sequence[int] = ()  # per node of a network, the value that the outputs' sums read


def explain(first: Side, second: Side, outcome: Outcome) -> list[str]:
    """Return lines that show how the sides differ on the outcome's witness."""
    witness, (inputs, outputs) = outcome.finding.witness, outcome.ports
    assert witness is not None
    tick = len(witness) - 1 - outcome.lag
    # The neuron that a person set is the one whose sum is of interest.
    sides = sorted((second, first), key=lambda s: (not s.hand_made, isinstance(s.logic, Circuit)))
    ours, theirs = (_replay(s, witness[:, positions(s.ports.inputs, inputs)], tick) for s in sides)
    pairs = zip(*(positions(outputs, side.ports.outputs) for side in sides), strict=True)
    wrong = [(i, j) for i, j in pairs if {ours.answers[i], theirs.answers[j]} == {0, 1}]
    if not wrong:
        raise RuntimeError(f"the counterexample {witness.tolist()} failed its replay")
    false = sides[0].hand_set.false if sides[0].hand_set and not outcome.timed else 0
    columns = ("".join(str(bit or false) for bit in column) for column in witness.T.tolist())
    where = " ".join(f"{name}={bits}" for name, bits in zip(inputs, columns, strict=True))
    if outcome.timed:
        where += f", at the answer to pattern {tick + 1}"
    i, j = wrong[0]
    line = f"{_working(ours, i, false)}, but {_statement(theirs, j, false)}"
    return [f"{where}: {line}" if where else line, *_background(ours, i, tick)]


def number_text(number: Exact) -> str:
    places = decimal_places(number.denominator)
    return str(number) if places is None else decimal_text(int(number * 10**places), places)


def _replay(side: Side, patterns: Bits, tick: int) -> _Replay:
    logic = side.logic
    if isinstance(logic, Circuit):
        words = pack(patterns.reshape(1, -1)).reshape(*patterns.shape, 1)
        values, frees = (
            run_sequences(logic.replace(output_literals=literals), words)[tick, :, 0] & np.uint64(1)
            for literals in (logic.output_literals, logic.dont_cares)
        )
        return _Replay(side, [None if f else int(v) for v, f in zip(values, frees, strict=True)])
    if answers_settled(logic):
        seen = now = _settle(logic, patterns[tick])
    else:
        seen, now = _step(logic, patterns, tick * logic.period + logic.latency)
    return _Replay(side, [now[node] for node in logic.output_nodes], seen)


def _settle(net: Network, pattern: Bits) -> list[int]:
    assert net.order is not None
    values = [1, *pattern.tolist(), *[0] * net.neuron_count]
    starts, thresholds = net.starts.tolist(), net.thresholds.tolist()
    sources, weights = net.sources.tolist(), net.weights.tolist()
    for row in (net.order[net.order >= net.first_neuron] - net.first_neuron).tolist():
        total = sum(weights[i] for i in range(starts[row], starts[row + 1]) if values[sources[i]])
        values[net.first_neuron + row] = int(total >= thresholds[row])
    return values


def _step(net: Network, patterns: Bits, steps: int) -> tuple[list[int], list[int]]:
    """Return all nodes at the step before `steps`, if there is one, and at `steps`."""
    now = np.concatenate([[1], patterns[0], net.initial]).astype(np.int64)
    before, rows = now[:0], net.targets - net.first_neuron
    for step in range(steps):
        now[1 : net.first_neuron] = patterns[min(step // net.period, len(patterns) - 1)]
        before, sums = now.copy(), np.zeros_like(net.thresholds)
        np.add.at(sums, rows, net.weights * now[net.sources])
        now[net.first_neuron :] = sums >= net.thresholds
    return before.tolist(), now.tolist()


def _statement(replay: _Replay, output: int, false: int) -> str:
    side, value = replay.side, replay.answers[output] or false
    if side.is_formula:
        return f"{side.title} is {value}"
    return f"{side.title} gives {side.logic.outputs[output]}={value}"


def _working(replay: _Replay, output: int, false: int) -> str:
    side, net = replay.side, replay.side.logic
    if not isinstance(net, Network):
        return _statement(replay, output, false)
    result = f"{net.outputs[output]}={replay.answers[output] or false}"
    if not replay.seen:
        return f"at step 0 the network still holds {result}"
    if side.hand_set:
        return f"{_sum_text(side.hand_set, replay.seen[1 : net.first_neuron])}, so {result}"
    return f"{_neuron_sum(net, int(net.output_nodes[output]), replay.seen)}, so {result}"


def _background(replay: _Replay, output: int, tick: int) -> list[str]:
    """Say what a wrong output read, and set out the neurons behind it if they are few."""
    net = replay.side.logic
    if not isinstance(net, Network) or not replay.seen:
        return []
    nodes = [int(net.output_nodes[output])]
    if not answers_settled(net):
        read = [f"{net.names[s]}={replay.seen[s]}" for s in net.sources[_links(net, nodes[0])]]
        return [f"where that sum is of step {tick * net.period + net.latency - 1}: {listed(read)}"]
    for node in nodes:
        sources = net.sources[_links(net, node)].tolist()
        nodes += [s for s in sources if s >= net.first_neuron and s not in nodes]
        if len(nodes) > _MAX_NEURONS_SET_OUT:
            return []
    return [
        f"where {net.names[node]}={replay.seen[node]}, as {_neuron_sum(net, node, replay.seen)}"
        for node in sorted(nodes[1:])
    ]


def _links(net: Network, node: int) -> slice:
    return slice(*net.starts[node - net.first_neuron :][:2])


def _neuron_sum(net: Network, node: int, values: Sequence[int]) -> str:
    unit, links = Fraction(1, 10**net.places), _links(net, node)
    terms = dict(zip(net.sources[links].tolist(), net.weights[links].tolist(), strict=True))
    bias = terms.pop(BIAS, 0) * unit
    threshold = int(net.thresholds[node - net.first_neuron]) * unit
    neuron = HandSet(tuple(weight * unit for weight in terms.values()), threshold, bias)
    return _sum_text(neuron, [values[source] for source in terms])


def _sum_text(neuron: HandSet, bits: Sequence[int]) -> str:
    """Return, for one, '2*1 - 1*0 = 2 >= 2'."""
    terms = [(w, bit or neuron.false) for w, bit in zip(neuron.weights, bits, strict=True)]
    total = sum(weight * value for weight, value in terms) + neuron.bias
    if len(terms) > _MAX_TERMS:
        terms = [term for term in terms if term[1]]
    words = [f"{number_text(w)}*{'(-1)' if value < 0 else value}" for w, value in terms]
    if len(words) > _MAX_TERMS:
        words[_MAX_TERMS - 2 : -1] = ["..."]
    text = " + ".join(words + [number_text(neuron.bias)] * bool(neuron.bias)).replace("+ -", "- ")
    relation = f"{'>=' if total >= neuron.threshold else '<'} {number_text(neuron.threshold)}"
    return f"{f'{text} = ' if words else ''}{number_text(total)} {relation}"
