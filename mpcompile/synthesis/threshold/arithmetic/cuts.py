"""Gates that compute the parity or the majority of a few others, however they are written."""

from itertools import product
from typing import NamedTuple

from mpcompile.model.circuit import Circuit
from mpcompile.simulation.native.mapping import OPERAND_TABLES, moved

Leaves = tuple[int, ...]

_CUTS_KEPT = 12
_PARITIES = {table ^ 0xFF * flip: flip for table in (0x66, 0x96) for flip in (0, 1)}


def _majority_table(flips: tuple[int, ...]) -> int:
    a, b, c = (column ^ 0xFF * flip for column, flip in zip(OPERAND_TABLES, flips, strict=True))
    return a & b | a & c | b & c


_MAJORITIES = {_majority_table(flips): flips for flips in product((0, 1), repeat=3)}


class Matches(NamedTuple):
    parities: dict[int, list[tuple[Leaves, int]]]  # node -> two or three nodes, and 1 if negated
    majorities: dict[int, list[Leaves]]  # node -> three literals


def match(circuit: Circuit) -> Matches:
    found = Matches({}, {})
    cuts: list[dict[Leaves, int]] = [
        {(node,): OPERAND_TABLES[0]} for node in range(circuit.first_gate)
    ]
    for node, (a, b) in enumerate(circuit.gates.tolist(), circuit.first_gate):
        own: dict[Leaves, int] = {(node,): OPERAND_TABLES[0]}
        flip_a, flip_b = 0xFF * (a & 1), 0xFF * (b & 1)
        for (left, f), (right, g) in product(cuts[a >> 1].items(), cuts[b >> 1].items()):
            union = {*left, *right}
            if len(union) > 3 or (leaves := tuple(sorted(union))) in own:
                continue
            table = moved(f ^ flip_a, tuple(map(leaves.index, left)))
            table &= moved(g ^ flip_b, tuple(map(leaves.index, right)))
            if table in _PARITIES and (table in (0x96, 0x69) or len(leaves) == 2):
                found.parities.setdefault(node, []).append((leaves, _PARITIES[table]))
            elif flips := _MAJORITIES.get(table):
                literals = tuple(2 * leaf + flip for leaf, flip in zip(leaves, flips, strict=True))
                found.majorities.setdefault(node, []).append(literals)
            if len(own) < _CUTS_KEPT:
                own[leaves] = table
        cuts.append(own)
    return found


def nodes_of(literals: Leaves) -> Leaves:
    return tuple(sorted(literal >> 1 for literal in literals))
