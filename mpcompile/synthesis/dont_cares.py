"""Rewiring gates where no output can tell, in circuits small enough to run on every pattern.

A gate matters only on the rows where flipping it changes an output that is not a don't-care.
Any signal, or AND of two, that agrees with it on those rows may stand in for it.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from mpcompile.model.circuit import TRUE, Circuit
from mpcompile.synthesis.columns import columns, read_inputs
from mpcompile.synthesis.rebuilding import rebuild
from mpcompile.synthesis.scripts import Move

MAX_INPUTS = 16
MAX_WORK = 500_000  # gates squared, times the length of a column in units of 2,048 rows
MAX_FACTORS = 100

Gate = tuple[int, int]


def resubstitution(source: Circuit) -> Move:
    """Return the move for circuits that compute what `source` does wherever that is cared about."""
    inputs = read_inputs(source)
    weight = 1 << max(0, len(inputs) - 11)
    if len(inputs) > MAX_INPUTS or len(source.gates) * weight > MAX_WORK:
        return lambda circuit: circuit
    table = columns(source, inputs)
    cares = [table[literal ^ 1] for literal in source.dont_cares]

    def move(circuit: Circuit) -> Circuit:
        if len(circuit.gates) ** 2 * weight > MAX_WORK:
            return circuit
        return _Rewiring(circuit, inputs, cares).run()

    return move


class _Rewiring:
    def __init__(self, circuit: Circuit, inputs: Sequence[int], cares: list[int]) -> None:
        self.circuit, self.cares, self.table = circuit, cares, columns(circuit, inputs)
        self.leaves = [0, *inputs]
        self.gates = dict(enumerate(map(tuple, circuit.gates.tolist()), circuit.first_gate))
        self.outputs: list[int] = circuit.output_literals.tolist()

    def run(self) -> Circuit:
        for node in reversed(self.gates):
            if node in (kept := self._kept_without(node)):
                self._rewire(node, [*self.leaves, *sorted(v for v in kept if v < node)])
        gates = list(self.gates.values())
        return rebuild(self.circuit.replace(gates=gates, output_literals=self.outputs, labels={}))

    def _rewire(self, node: int, signals: list[int]) -> None:
        flipped = self._run_from(node, self.table[2 * node + 1])
        matters = 0
        for literal, care in zip(self.outputs, self.cares, strict=True):
            matters |= (flipped[literal] ^ self.table[literal]) & care
        for (a, b), negated in self._stand_ins(node, matters, signals):
            if negated or sorted((a, b)) != sorted(self.gates[node]):
                self.gates[node] = a, b
                if negated:
                    self._negate_readers(node)
                self.table = self._run_from(node, self.table[a] & self.table[b])
                return

    def _stand_ins(self, node: int, matters: int, signals: list[int]) -> Iterator[tuple[Gate, int]]:
        """Yield the gates that agree with `node` or its negation where it matters, best first."""
        table, literals = self.table, [2 * v + sign for v in signals for sign in (0, 1)]
        on, off = table[2 * node] & matters, table[2 * node + 1] & matters
        yield from (((a, TRUE), 0) for a in literals if table[a] & matters == on)
        for negated, (ones, zeros) in enumerate([(on, off), (off, on)]):
            factors = islice((a for a in literals[2:] if table[a] & ones == ones), MAX_FACTORS)
            pairs = combinations([(a, table[a] & zeros) for a in factors], 2)
            yield from (((a, b), negated) for (a, x), (b, y) in pairs if not x & y)

    def _kept_without(self, node: int) -> set[int]:
        """Return the gates that the outputs would need if `node` read nothing."""
        kept = {literal >> 1 for literal in self.outputs}
        for reader, (a, b) in reversed(self.gates.items()):
            if reader in kept and reader != node:
                kept.update((a >> 1, b >> 1))
        return kept & self.gates.keys()

    def _run_from(self, node: int, column: int) -> list[int]:
        """Return the columns as they would be if `node` had this one."""
        table, ones, changed = self.table.copy(), self.table[TRUE], {node}
        table[2 * node : 2 * node + 2] = column, column ^ ones
        for reader in range(node + 1, self.circuit.node_count):
            a, b = self.gates[reader]
            if a >> 1 in changed or b >> 1 in changed:
                changed.add(reader)
                column = table[a] & table[b]
                table[2 * reader : 2 * reader + 2] = column, column ^ ones
        return table

    def _negate_readers(self, node: int) -> None:
        for reader, (a, b) in self.gates.items():
            self.gates[reader] = a ^ (a >> 1 == node), b ^ (b >> 1 == node)
        self.outputs = [literal ^ (literal >> 1 == node) for literal in self.outputs]
