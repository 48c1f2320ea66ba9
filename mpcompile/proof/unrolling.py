"""Asking a SAT solver for the first tick at which an alarm can sound."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from mpcompile.model.arrays import Bits
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, Circuit

_CONFLICTS_A_SLICE = 3_000
_MAX_UNROLLED_GATES = 1_000_000


def search_ticks(alarm: Circuit, ticks: int, conflicts: int) -> tuple[int, Bits | None]:
    """Return how many ticks are proved silent, and inputs that sound the next one, if found.

    This is bounded model checking (Biere, Cimatti, Clarke and Zhu, 1999).
    """
    if not conflicts:
        return 0, None
    solver = _Solver(conflicts)
    builder, state = solver.builder, alarm.latch_initial.astype(int).tolist()
    frames: list[list[int]] = []
    ticks = min(ticks, 1 + _MAX_UNROLLED_GATES // alarm.node_count)
    for tick in range(ticks):
        frames.append([builder.input(name) for name in alarm.inputs])
        table = builder.include(alarm, [*frames[-1], *state])
        state = [table[literal] for literal in alarm.latch_next.tolist()]
        sounds = solver.can_be_true(table[alarm.output_literals[0]])
        if sounds is not False:
            return tick, solver.values(frames) if sounds else None
    return ticks, None


class _Solver:
    """CaDiCaL, fed with just those gates of a builder that the questions reach."""

    def __init__(self, conflicts: int) -> None:
        from pysat.solvers import Solver

        self.builder = CircuitBuilder()
        self._solver = Solver(name="cadical300", bootstrap_with=[[-_variable(FALSE)]])
        self._conflicts = conflicts
        self._encoded: set[int] = set()

    def can_be_true(self, literal: int) -> bool | None:
        if literal == FALSE:
            return False
        self._encode(literal)
        # On the main thread the library would take over Ctrl-C and never give it back.
        with ThreadPoolExecutor(1) as worker:
            while (left := self._conflicts - self._solver.accum_stats()["conflicts"]) > 0:
                self._solver.conf_budget(min(left, _CONFLICTS_A_SLICE))
                answer = worker.submit(self._solver.solve_limited, [_variable(literal)]).result()
                if answer is False:
                    self._solver.add_clause([-_variable(literal)])
                if answer is not None:
                    return answer
        return None

    def values(self, rows: list[list[int]]) -> Bits:
        true = set(self._solver.get_model())
        return np.array([[_variable(literal) in true for literal in row] for row in rows], np.uint8)

    def _encode(self, root: int) -> None:
        pending = [root]
        while pending:
            literal = pending.pop() & ~1
            if literal not in self._encoded and (operands := self.builder.operands(literal)):
                self._encoded.add(literal)
                pending += operands
                gate, a, b = map(_variable, (literal, *operands))
                self._solver.append_formula([[-gate, a], [-gate, b], [gate, -a, -b]])


def _variable(literal: int) -> int:
    number = (literal >> 1) + 1
    return -number if literal & 1 else number
