"""The `gates` target: one neuron of threshold 2 for each AND gate.

Each neuron carries its gate in the polarity that is 0 on all-zero input. Then every gate is an
AND, an OR or an AND-NOT, and only an output that is 1 on all-zero input needs the bias.
"""

from mpcompile.model.circuit import FALSE, TRUE, Circuit
from mpcompile.model.network import BIAS
from mpcompile.synthesis.draft import Draft, Unit

THRESHOLD = 2
AND, OR, AND_NOT, RELAY = (1, 1), (2, 2), (2, -1), (2,)
NEVER, ALWAYS = Unit((), (), THRESHOLD), Unit((BIAS,), RELAY, THRESHOLD)

_SIGNED = {AND: (AND, 2), OR: ((1, 1), 1), AND_NOT: ((1, -1), 1), RELAY: ((1,), 1), (): ((), 1)}


def map_gates(circuit: Circuit) -> Draft:
    """Return the neurons for a circuit without latches."""
    at_rest = [0] * circuit.first_gate  # per node, its value on all-zero input
    units = []
    for a, b in circuit.gates.tolist():
        not_a, not_b = at_rest[a >> 1] ^ a & 1, at_rest[b >> 1] ^ b & 1
        at_rest.append(not_a & not_b)
        if not_a == not_b:
            units.append(Unit((a >> 1, b >> 1), OR if not_a else AND, THRESHOLD))
        else:
            units.append(Unit((b >> 1, a >> 1) if not_a else (a >> 1, b >> 1), AND_NOT, THRESHOLD))

    carriers = {2 * node + rest: node for node, rest in enumerate(at_rest) if node != BIAS}
    roots = circuit.output_literals.tolist()
    for literal in roots:
        if literal not in carriers:
            carriers[literal] = circuit.first_gate + len(units)
            units.append(_from_bias(literal))
    labels = {name: carriers[lit] for name, lit in circuit.labels.items() if lit in carriers}
    return Draft(len(circuit.inputs), units, [carriers[root] for root in roots], labels)


def _from_bias(literal: int) -> Unit:
    if literal in (FALSE, TRUE):
        return ALWAYS if literal == TRUE else NEVER
    return Unit((BIAS, literal >> 1), AND_NOT, THRESHOLD)


def with_unit_weights(draft: Draft) -> Draft:
    """Rewrite a draft of gates with weights of 1 and -1 and no bias, which suits every target."""
    units = []
    for sources, weights, _ in draft.units:
        signs, threshold = _SIGNED[weights]
        if sources and sources[0] == BIAS:
            units.append(Unit(sources[1:], signs[1:], threshold - 1))
        else:
            units.append(Unit(sources, signs, threshold))
    return Draft(draft.input_count, units, draft.outputs, draft.labels)
