"""Cutting latches open, so that every target and optimiser sees logic without memory.

Neurons that work at different steps cannot all be started by their initial values: one that is
five steps deep computes something for five steps before the first pattern reaches it. So the
logic is given a state of rest, which it keeps until then. Each latch is stored in the polarity
that starts at 0, and a next value that would leave 0 by itself waits for one more input,
`start`. That is 0 before the first pattern and 1 from then on: the bias, timed like an input.
"""

from collections.abc import Container, Mapping
from itertools import count, islice

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE, Circuit
from mpcompile.synthesis.rebuilding import rebuild


def cut_open(circuit: Circuit) -> Circuit:
    """Return logic from the inputs, the latches and `start` to the outputs and the next values."""
    if not circuit.has_memory:
        return circuit
    builder, initial = CircuitBuilder(), circuit.latch_initial.tolist()
    spare = _spare_names(circuit.latch_count + 1, {*circuit.inputs, *circuit.outputs})
    inputs = [builder.input(name) for name in circuit.inputs]
    *stored, start = (builder.input(name) for name in spare)
    table = builder.include(circuit, inputs + [s ^ i for s, i in zip(stored, initial, strict=True)])

    at_rest = [FALSE, TRUE] * (1 + len(inputs)) + [v for i in initial for v in (i, i ^ 1)]
    for a, b in circuit.gates.tolist():
        value = at_rest[a] & at_rest[b]
        at_rest += (value, value ^ 1)
    wanted = [literal ^ i for literal, i in zip(circuit.latch_next.tolist(), initial, strict=True)]
    waiting = {table[lit]: builder.and_(start, table[lit]) for lit in wanted if at_rest[lit]}

    def timed(literal: int) -> int:
        """`start` is 1 for every pattern, so an output may share the neuron that waits for it."""
        return waiting.get(table[literal], table[literal])

    roots = map(timed, [*circuit.output_literals.tolist(), *wanted])
    outputs = dict(zip([*circuit.outputs, *spare[:-1]], roots, strict=True))
    labels = {name: timed(literal) for name, literal in circuit.labels.items()}
    return merge_latches(builder.build(outputs, labels=labels), circuit.latch_count)


def merge_latches(logic: Circuit, latch_count: int) -> Circuit:
    """Let cut-open logic read only one of several equal latches, and none that stays at 0."""
    first = len(logic.inputs) - latch_count
    latches = range(2 * first, 2 * (first + latch_count), 2)
    done = {latch: latch for latch in latches}
    while latch_count:
        nexts = dict(zip(latches, logic.output_literals[-latch_count:].tolist(), strict=True))
        kept: dict[tuple[int, int], int] = {}
        merged = {
            latch: FALSE if origin == FALSE else kept.setdefault((origin, delay), latch)
            for latch, (origin, delay) in sorted(follow_chains(nexts, FALSE).items())
        }
        if merged == done:
            break
        logic, done = rebuild(logic, merged), merged
    return logic


def follow_chains(nexts: Mapping[int, int], zero: int) -> dict[int, tuple[int, int]]:
    """Per latch, the signal that it is a late copy of, and by how many patterns.

    A ring of nothing but latches keeps the 0 that it starts with, so its signal is `zero`.
    """
    found: dict[int, tuple[int, int]] = {}
    for signal in nexts:
        chain = []
        while signal in nexts and signal not in found:
            chain.append(signal)
            found[signal] = (zero, 0)
            signal = nexts[signal]
        origin, delay = found.get(signal, (signal, 0))
        found |= {latch: (origin, delay + k) for k, latch in enumerate(reversed(chain), 1)}
    return found


def _spare_names(wanted: int, taken: Container[str]) -> list[str]:
    return list(islice((name for k in count() if (name := f"latch{k}") not in taken), wanted))
