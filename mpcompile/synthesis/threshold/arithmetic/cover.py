"""A circuit seen as adders and AND gates."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from mpcompile.model.circuit import FALSE, Circuit
from mpcompile.synthesis.threshold.arithmetic.cuts import Leaves, Matches, nodes_of


@dataclass(eq=False)
class Adder:
    """Three literals that add up to  sum + 2*carry.  Either result may be unused."""

    operands: Leaves
    sum: int | None = None
    carry: int | None = None

    def negate(self) -> None:
        """Negating all five literals leaves the equation true."""
        self.operands = tuple(literal ^ 1 for literal in self.operands)
        self.sum = None if self.sum is None else self.sum ^ 1
        self.carry = None if self.carry is None else self.carry ^ 1


class Cover(NamedTuple):
    adders: list[Adder]  # each after those that feed it
    ands: dict[int, Leaves]  # node -> literals, in the circuit's order
    uses: Counter[int]  # per node


def cover(circuit: Circuit, matches: Matches) -> Cover:
    """Work back from the outputs, taking an adder wherever one matches."""
    has_carry = {nodes_of(found) for options in matches.majorities.values() for found in options}
    has_sum = {leaves for options in matches.parities.values() for leaves, _ in options}
    roots = [literal >> 1 for literal in circuit.output_literals.tolist()]
    needed, sums, carries, ands = set(roots), {}, {}, {}
    for node, pair in reversed(list(enumerate(circuit.gates.tolist(), circuit.first_gate))):
        if node not in needed:
            continue
        parities = [
            p for p in matches.parities.get(node, ()) if len(p[0]) == 2 or p[0] in has_carry
        ]
        if parities:
            leaves, _ = sums[node] = max(parities, key=lambda parity: len(parity[0]))
        elif node in matches.majorities:
            carries[node] = max(matches.majorities[node], key=lambda m: nodes_of(m) in has_sum)
            leaves = nodes_of(carries[node])
        else:
            ands[node] = tuple(pair)
            leaves = nodes_of(pair)
        needed.update(leaves)

    summed = {leaves for leaves, _ in sums.values()}
    carries |= {node: ands.pop(node) for node in list(ands) if nodes_of(ands[node]) in summed}
    adders = _pair(sums, carries)
    uses = Counter(roots)
    for literals in [*ands.values(), *(adder.operands for adder in adders)]:
        uses.update(literal >> 1 for literal in literals)
    # An AND is a half adder's carry, so one that only an adder reads may start its chain.
    for node in [literal >> 1 for adder in adders for literal in adder.operands]:
        if node in ands and uses[node] == 1:
            adders.append(Adder((*ands.pop(node), FALSE), carry=2 * node))
    adders.sort(key=lambda adder: max(adder.operands))
    return Cover(adders, dict(reversed(ands.items())), uses)


def _pair(sums: dict[int, tuple[Leaves, int]], carries: dict[int, Leaves]) -> list[Adder]:
    adders = [Adder((*found, FALSE)[:3], carry=2 * node) for node, found in carries.items()]
    unpaired = dict(zip(map(nodes_of, carries.values()), adders, strict=True))
    for node, (leaves, flip) in sums.items():
        adder = unpaired.pop(leaves, None)
        if adder is None:
            adders.append(adder := Adder((*(2 * leaf for leaf in leaves), FALSE)[:3]))
        adder.sum = 2 * node + (flip + sum(adder.operands)) % 2
    return adders
