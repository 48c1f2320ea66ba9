"""Building a circuit gate by gate, with constants folded and twins shared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.model.circuit import FALSE, TRUE, Circuit

MAX_GATES = 5_000_000


class CircuitBuilder:
    """Signals are literals, and `literal ^ 1` is NOT. Inputs and latches may be added any time."""

    def __init__(self) -> None:
        self._operands: list[tuple[int, int] | None] = [None]
        self._gates: dict[tuple[int, int], int] = {}
        self._inputs: list[tuple[str, int]] = []
        self._initial: dict[int, bool] = {}
        self._next: dict[int, int] = {}

    def operands(self, literal: int) -> tuple[int, int] | None:
        """Return what the node of `literal` ANDs, or None if it is no gate."""
        return self._operands[literal >> 1]

    def input(self, name: str) -> int:
        self._inputs.append((name, literal := self._add(None)))
        return literal

    def latch(self, initial: bool = False) -> int:
        """Add a latch, to be given its next value by `connect`."""
        self._initial[literal := self._add(None)] = initial
        return literal

    def connect(self, latch: int, next_value: int) -> None:
        self._next[latch] = next_value

    def and_(self, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        if a <= TRUE or a ^ b <= 1:  # a constant, or one node twice
            return b if a in (TRUE, b) else FALSE
        literal = self._gates.get(pair := (a, b))
        if literal is None:
            literal = self._gates[pair] = self._add(pair)
        return literal

    def or_(self, a: int, b: int) -> int:
        return self.and_(a ^ 1, b ^ 1) ^ 1

    def xor(self, a: int, b: int) -> int:
        """The textbook form: (a and not b) or (b and not a)."""
        flip, a, b = (a ^ b) & 1, a & ~1, b & ~1
        return self.or_(self.and_(a, b ^ 1), self.and_(b, a ^ 1)) ^ flip

    def ite(self, condition: int, then: int, otherwise: int) -> int:
        if then == otherwise:
            return then
        if then == TRUE:
            return self.or_(condition, otherwise)
        if otherwise == TRUE:
            return self.or_(condition ^ 1, then)
        return self.or_(self.and_(condition, then), self.and_(condition ^ 1, otherwise))

    def all_(self, literals: Iterable[int]) -> int:
        return _balanced(self.and_, list(literals) or [TRUE])

    def any_(self, literals: Iterable[int]) -> int:
        return _balanced(self.or_, list(literals) or [FALSE])

    def parity(self, literals: Iterable[int]) -> int:
        return _balanced(self.xor, list(literals) or [FALSE])

    def include(self, circuit: Circuit, leaves: Sequence[int]) -> list[int]:
        """Copy the gates of `circuit`, given a literal for each of its inputs and then latches.

        Return a table from each of its literals to the one that stands for it here.
        """
        table = [half for leaf in (FALSE, *leaves) for half in (leaf, leaf ^ 1)]
        for a, b in circuit.gates.tolist():
            literal = self.and_(table[a], table[b])
            table += (literal, literal ^ 1)
        return table

    def build(
        self,
        outputs: Mapping[str, int],
        dont_cares: Mapping[str, int] | None = None,
        labels: Mapping[str, int] | None = None,
    ) -> Circuit:
        """Return the circuit, with every input, but only the gates and latches that matter."""
        free = [(dont_cares or {}).get(name, FALSE) for name in outputs]
        live = self._reach([*outputs.values(), *free])
        latches = [latch for latch in self._initial if live[latch >> 1]]
        gates = np.fromiter(self._gates.values(), np.int64)
        operands = np.fromiter(chain.from_iterable(self._gates), np.int64).reshape(-1, 2)
        needed = np.frombuffer(live, np.bool_)[gates >> 1]
        kept = np.append([FALSE, *(lit for _, lit in self._inputs), *latches], gates[needed])
        table = np.full(2 * len(self._operands), -1)
        table[kept] = 2 * np.arange(len(kept))
        table[kept + 1] = table[kept] + 1
        return Circuit(
            [name for name, _ in self._inputs],
            list(outputs),
            table[operands[needed]],
            table[list(outputs.values())],
            dont_cares=table[free],
            latch_next=table[[self._next[latch] for latch in latches]],
            latch_initial=[self._initial[latch] for latch in latches],
            labels={k: int(table[v]) for k, v in (labels or {}).items() if table[v] >= 0},
        )

    def _add(self, operands: tuple[int, int] | None) -> int:
        if len(self._operands) > MAX_GATES:
            raise LimitError(f"the logic needs more than the limit of {MAX_GATES:,} gates")
        self._operands.append(operands)
        return 2 * len(self._operands) - 2

    def _reach(self, pending: list[int]) -> bytearray:
        live = bytearray(len(self._operands))
        while pending:
            node = pending.pop() >> 1
            if not live[node]:
                live[node] = True
                if operands := self._operands[node]:
                    pending += operands
                elif 2 * node in self._initial:
                    pending.append(self._next[2 * node])
        return live


def _balanced(join: Callable[[int, int], int], literals: list[int]) -> int:
    while len(literals) > 1:
        odd_one = literals[len(literals) & ~1 :]
        literals = [*map(join, literals[::2], literals[1::2]), *odd_one]
    return literals[0]
