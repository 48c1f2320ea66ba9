"""From a circuit back to sympy expressions."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from sympy import And, Not, Or, Symbol, Xor, false, true
from sympy.logic.boolalg import Boolean

from mpcompile.errors import LimitError
from mpcompile.model.circuit import Circuit

# sympy keeps no shared terms, and recurses on depth.
MAX_SYMBOLS = 5_000
MAX_DEPTH = 60


class _Node(NamedTuple):
    is_xor: bool
    operands: list[int]  # literals; the operands of an inner gate of the same kind are taken up
    symbols: int
    depth: int


def expressions(circuits: Sequence[Circuit]) -> dict[str, Boolean]:
    """Write each output as the one of `circuits`, which all agree, that takes fewest symbols."""
    graphs = [_nodes(circuit) for circuit in circuits]
    writers = [_writer(c.inputs, nodes) for c, nodes in zip(circuits, graphs, strict=True)]
    found = {}
    for j, name in enumerate(circuits[0].outputs):
        literals = [int(circuit.output_literals[j]) for circuit in circuits]
        roots = [nodes[literal >> 1] for nodes, literal in zip(graphs, literals, strict=True)]
        fitting = [
            i for i, r in enumerate(roots) if r.symbols <= MAX_SYMBOLS and r.depth <= MAX_DEPTH
        ]
        if not fitting:
            raise LimitError(
                f"as one expression, {name} is past the limit of {MAX_SYMBOLS:,} symbols or "
                f"{MAX_DEPTH} levels; save a network of this size as .v or .blif"
            )
        best = min(fitting, key=lambda i: roots[i].symbols)
        found[name] = writers[best](literals[best])
    return found


def _nodes(circuit: Circuit) -> list[_Node]:
    nodes = [_Node(False, [], 1, 0)] * circuit.first_gate
    gates = dict(enumerate(circuit.gates.tolist(), circuit.first_gate))
    for a, b in gates.values():
        # not (p and q) and not (not p and not q) is p xor q
        left, right = gates.get(a >> 1), gates.get(b >> 1)
        is_xor = bool(a & b & 1 and left and right and {x ^ 1 for x in left} == {*right})
        direct = left if is_xor and left else [a, b]
        symbols = min(MAX_SYMBOLS + 1, sum(nodes[x >> 1].symbols for x in direct))
        operands, depth = [], 0
        for literal in direct if symbols <= MAX_SYMBOLS else ():
            inner = nodes[literal >> 1]
            if inner.operands and inner.is_xor == is_xor and (is_xor or not literal & 1):
                operands += [inner.operands[0] ^ literal & 1, *inner.operands[1:]]
                depth = max(depth, inner.depth)
            else:
                operands.append(literal)
                depth = max(depth, inner.depth + 1)
        nodes.append(_Node(is_xor, operands, symbols, depth))
    return nodes


def _writer(inputs: Sequence[str], nodes: list[_Node]) -> Callable[[int], Boolean]:
    @cache
    def write(literal: int) -> Boolean:
        """Push each NOT down to a symbol or an XOR. The depth is within MAX_DEPTH."""
        node, negated = nodes[literal >> 1], literal & 1
        if literal < 2:
            return true if literal else false
        if node.is_xor:
            plain = Xor(*(write(x & ~1) for x in node.operands))
            return Not(plain) if (negated + sum(node.operands)) & 1 else plain
        if node.operands:
            return (Or if negated else And)(*(write(x ^ negated) for x in node.operands))
        symbol = Symbol(inputs[(literal >> 1) - 1])
        return Not(symbol) if negated else symbol

    return write
