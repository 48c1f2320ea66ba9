"""Whether one neuron can tell two sets of patterns apart, and with which smallest weights."""

import numpy as np
from numpy.typing import ArrayLike

from mpcompile.model.arrays import Ints

# A threshold exceeds the sum of |weights| by 1 at most, so this cost only breaks ties.
_THRESHOLD_COST = 1e-5
_ROWS_A_ROUND = 48
_MAX_BRANCHES = 2_000


def smallest_weights(
    patterns: ArrayLike, fires: ArrayLike, max_weight: int | None = None
) -> tuple[tuple[int, ...], int] | None:
    """Return integer weights and a threshold that fire on exactly the rows marked, if any do.

    The sum of |weights| is the least possible, and then |threshold|.
    """
    return Separator(patterns, fires, max_weight).solve()


class Separator:
    """The integer program: w.x >= t on the rows that fire, and w.x <= t - 1 on the others.

    Rows join it only as they are violated. Each unknown is a positive less a negative part.
    """

    def __init__(
        self,
        patterns: ArrayLike,
        fires: ArrayLike,
        max_weight: int | None = None,
        threshold: int | None = None,
    ) -> None:
        import highspy

        self.fires = np.asarray(fires, np.bool_)
        self.points = np.column_stack([patterns, np.full(len(self.fires), -1.0)])
        self.rows: list[int] = []  # those that have joined
        self.complete = True  # False once the search for integers has been cut short
        width = self.points.shape[1]
        self._columns = np.arange(2 * width, dtype=np.int32)
        lower, cost = np.zeros((2, width)), np.ones((2, width))
        upper = np.full((2, width), np.inf if max_weight is None else min(max_weight, 2**53), float)
        cost[:, -1], upper[:, -1] = _THRESHOLD_COST, np.inf
        if threshold is not None:
            lower[:, -1] = upper[:, -1] = max(threshold, 0), max(-threshold, 0)
        self._solver = solver = highspy.Highs()
        for option, value in (("output_flag", False), ("presolve", "off")):
            solver.setOptionValue(option, value)
        solver.addVars(2 * width, lower.ravel(), upper.ravel())
        solver.changeColsCost(2 * width, self._columns, cost.ravel())
        self._add(np.arange(0, len(self.fires), (len(self.fires) // _ROWS_A_ROUND) | 1))

    def solve(self) -> tuple[tuple[int, ...], int] | None:
        found = self.relaxed()
        if found is not None and np.abs(found - found.round()).max() > 1e-6:
            self._demand_integers()
            found = self.relaxed()
        if found is None:
            return None
        numbers = found.round().astype(np.int64)
        if ((self.points.astype(np.int64) @ numbers >= 0) != self.fires).any():
            self.complete = False
            return None
        return tuple(numbers[:-1].tolist()), int(numbers[-1])

    def relaxed(self) -> np.ndarray | None:
        """Solve the program as it stands, until no row is violated."""
        while (found := self._optimum()) is not None:
            sums = self.points @ found
            violation = np.where(self.fires, -sums, sums + 1)
            violation[self.rows] = 0
            violated = np.flatnonzero(violation > 1e-6)
            if not len(violated):
                break
            worst_first = np.argsort(-violation[violated], kind="stable")
            self._add(violated[worst_first[:_ROWS_A_ROUND]])
        return found

    def conflict(self) -> list[int]:
        """After `relaxed` has failed, return rows that cannot all be met."""
        _, _, ray = self._solver.getDualRay()  # type: ignore[attr-defined]
        return [row for row, share in zip(self.rows, ray, strict=True) if abs(share) > 1e-9]

    def _optimum(self) -> np.ndarray | None:
        from highspy import HighsModelStatus, kSolutionStatusFeasible

        self._solver.run()
        status = self._solver.getModelStatus()
        if status not in (HighsModelStatus.kOptimal, HighsModelStatus.kInfeasible):
            self.complete = False
        if self._solver.getInfoValue("primal_solution_status")[1] != kSolutionStatusFeasible:
            return None
        positive, negative = np.reshape(self._solver.getSolution().col_value, (2, -1))
        return positive - negative

    def _add(self, rows: Ints) -> None:
        block = np.hstack([self.points[rows], -self.points[rows]])
        row, column = np.nonzero(block)
        self._solver.addRows(
            len(rows),
            np.where(self.fires[rows], 0, -np.inf),
            np.where(self.fires[rows], np.inf, -1),
            len(row),
            np.searchsorted(row, np.arange(len(rows))).astype(np.int32),
            column.astype(np.int32),
            block[row, column],
        )
        self.rows += rows.tolist()

    def _demand_integers(self) -> None:
        count = len(self._columns)
        self._solver.changeColsIntegrality(count, self._columns, np.ones(count, np.uint8))
        for option, value in (
            ("mip_rel_gap", 0.0),
            ("mip_max_nodes", _MAX_BRANCHES),
            ("mip_heuristic_run_feasibility_jump", False),  # it costs more than a small solve
        ):
            self._solver.setOptionValue(option, value)
