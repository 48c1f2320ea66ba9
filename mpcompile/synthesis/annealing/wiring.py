"""A circuit that can be rewired in place. Node v reads through the edges 2v and 2v + 1.

A gate is alive while an edge reads it, and only the edges of live gates and of outputs are linked.
"""

from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Ints
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit

NONE = -1
PROBE = 0  # an edge of the constant, free to keep a proposed gate alive
SPARE_GATES = 200


class Wiring(NamedTuple):
    first_gate: int
    first_output: int  # each output is a node that reads its literal through its first edge
    literal: Ints  # per edge
    first_reader: Ints  # per node, the head of a doubly linked list of edges
    next_reader: Ints  # per edge
    previous_reader: Ints
    stack: Ints


def wiring_of(circuit: Circuit) -> Wiring:
    """Return the edges of a circuit without latches, not yet linked, with room for more gates."""
    first_output = circuit.node_count + len(circuit.gates) + SPARE_GATES
    literal = np.zeros(2 * (first_output + len(circuit.outputs)), np.int64)
    literal[2 * circuit.first_gate : 2 * circuit.node_count] = circuit.gates.ravel()
    literal[2 * first_output :: 2] = circuit.output_literals
    lists = (np.full_like(literal, NONE) for _ in range(4))
    return Wiring(circuit.first_gate, first_output, literal, *lists)


def circuit_of(g: Wiring, ports: Circuit) -> Circuit:
    builder, literal = CircuitBuilder(), g.literal.tolist()
    built = dict(enumerate([FALSE, *map(builder.input, ports.inputs)]))
    roots = literal[2 * g.first_output :: 2]
    pending = [root >> 1 for root in roots]
    while pending:
        if (node := pending.pop()) not in built:
            a, b = literal[2 * node : 2 * node + 2]
            if a >> 1 in built and b >> 1 in built:
                built[node] = builder.and_(built[a >> 1] ^ a & 1, built[b >> 1] ^ b & 1)
            else:
                pending += node, a >> 1, b >> 1
    ends = (built[root >> 1] ^ root & 1 for root in roots)
    return builder.build(dict(zip(ports.outputs, ends, strict=True)))


def hold(g: Wiring, edge: int) -> int:
    """Link `edge`, and return how many gates that brings to life."""
    g.stack[0], top, born = edge, 1, 0
    while top:
        top -= 1
        node = g.literal[g.stack[top]] >> 1
        was_dead = g.first_reader[node] == NONE
        _link(g, g.stack[top])
        if was_dead and node >= g.first_gate:
            g.stack[top], g.stack[top + 1] = 2 * node, 2 * node + 1
            top, born = top + 2, born + 1
    return born


def release(g: Wiring, edge: int) -> int:
    """Unlink `edge`, and return how many gates die of it."""
    g.stack[0], top, died = edge, 1, 0
    while top:
        top -= 1
        node = g.literal[g.stack[top]] >> 1
        _unlink(g, g.stack[top])
        if g.first_reader[node] == NONE and node >= g.first_gate:
            g.stack[top], g.stack[top + 1] = 2 * node, 2 * node + 1
            top, died = top + 2, died + 1
    return died


def move_readers(g: Wiring, node: int, literal: int) -> None:
    while g.first_reader[node] != NONE:
        edge = g.first_reader[node]
        _unlink(g, edge)
        g.literal[edge] = literal ^ g.literal[edge] & 1
        _link(g, edge)


def _link(g: Wiring, edge: int) -> None:
    node = g.literal[edge] >> 1
    after = g.first_reader[node]
    g.first_reader[node], g.previous_reader[edge], g.next_reader[edge] = edge, NONE, after
    if after != NONE:
        g.previous_reader[after] = edge


def _unlink(g: Wiring, edge: int) -> None:
    before, after = g.previous_reader[edge], g.next_reader[edge]
    if before == NONE:
        g.first_reader[g.literal[edge] >> 1] = after
    else:
        g.next_reader[before] = after
    if after != NONE:
        g.previous_reader[after] = before
