"""Cover a circuit's gates with few operations of three operands.

This is cut-based technology mapping, by area flow and then exact area, as in Mishchenko et al.,
"Improvements to Technology Mapping for LUT-Based FPGAs" (2007).
"""

from functools import cache

import numpy as np

from mpcompile.model.circuit import Circuit

# Up to three nodes, and a truth table whose bit a + 2b + 4c is the result for their values a, b, c.
Operation = tuple[tuple[int, ...], int]

OPERAND_TABLES = (0xAA, 0xCC, 0xF0)
CUTS_KEPT = 5
SEARCH_LIMIT = 30  # how many operations a count of exact area may visit


def map_operations(circuit: Circuit) -> dict[int, Operation]:
    """Return an operation for each gate that is still needed, each after its operands."""
    roots = (np.concatenate([circuit.output_literals, circuit.latch_next]) >> 1).tolist()
    cover = _Cover(_cuts(circuit, roots), circuit.first_gate)
    cover.count(roots, +1, circuit.node_count * 3 + len(roots))
    gates = range(circuit.first_gate, circuit.node_count)
    for node in (*gates, *gates):
        if cover.uses[node] and len(cover.cuts[node]) > 1:
            cover.improve(node)
    return {node: cover.chosen[node] for node in gates if cover.uses[node]}


def _cuts(circuit: Circuit, roots: list[int]) -> list[list[Operation]]:
    """Return, per node, the most promising ways to compute it in one operation, best first."""
    readers = np.bincount([*(circuit.gates.ravel() >> 1), *roots], minlength=circuit.node_count)
    shares = (1 / np.maximum(readers, 1)).tolist()
    cuts: list[list[Operation]] = [[] for _ in range(circuit.first_gate)]
    flows = [0.0] * circuit.first_gate
    flow = flows.__getitem__
    for node, (a, b) in enumerate(circuit.gates.tolist(), circuit.first_gate):
        found = {}
        rights = [((b >> 1,), OPERAND_TABLES[0]), *cuts[b >> 1]]
        for left in (((a >> 1,), OPERAND_TABLES[0]), *cuts[a >> 1]):
            for right in rights:
                if len(union := {*left[0], *right[0]}) <= 3:
                    found[tuple(sorted(union))] = left, right
        best = sorted([(sum(map(flow, leaves)), leaves) for leaves in found])[:CUTS_KEPT]
        flows.append((1 + best[0][0]) * shares[node])
        kept = []
        for _, leaves in best:
            left, right = found[leaves]
            table = (_over(left, leaves) ^ -(a & 1)) & (_over(right, leaves) ^ -(b & 1))
            kept.append((leaves, table & 0xFF))
        cuts.append(kept)
    return cuts


def _over(operation: Operation, leaves: tuple[int, ...]) -> int:
    """Restate an operation's table over more leaves."""
    return moved(operation[1], tuple(map(leaves.index, operation[0])))


@cache
def moved(table: int, places: tuple[int, ...]) -> int:
    """Return the table of the same function with operand i in place `places[i]`."""
    rows = (sum((row >> place & 1) << i for i, place in enumerate(places)) for row in range(8))
    return sum((table >> old & 1) << new for new, old in enumerate(rows))


class _Cover:
    """A choice of one cut per gate, and how often the chosen cuts use each node."""

    def __init__(self, cuts: list[list[Operation]], first_gate: int) -> None:
        self.cuts = cuts
        self.chosen = [options[0] if options else ((), 0) for options in cuts]
        self.uses = [1] * first_gate + [0] * (len(cuts) - first_gate)

    def count(self, nodes: list[int], change: int, limit: int) -> list[int] | None:
        """Add or drop a use of each node, and of all that it alone needs; return those touched.

        Past `limit`, change nothing and return None.
        """
        uses, turning = self.uses, int(change > 0)
        for done, node in enumerate(nodes):
            if done == limit:
                self._undo(nodes[:done], change)
                return None
            uses[node] += change
            if uses[node] == turning:
                nodes += self.chosen[node][0]
        return nodes

    def _undo(self, touched: list[int], change: int) -> None:
        for node in touched:
            self.uses[node] -= change

    def improve(self, node: int) -> None:
        """Choose the cut that adds least to the rest of the cover; on a tie, the deepest."""
        if self.count([*self.chosen[node][0]], -1, SEARCH_LIMIT) is None:
            return
        costs = []
        for cut in self.cuts[node]:
            if touched := self.count([*cut[0]], +1, SEARCH_LIMIT):
                self._undo(touched, +1)
                costs.append((sum(not self.uses[other] for other in {*touched}), cut[0][::-1], cut))
        self.chosen[node] = min(costs)[2]
        self.count([*self.chosen[node][0]], +1, SEARCH_LIMIT)
