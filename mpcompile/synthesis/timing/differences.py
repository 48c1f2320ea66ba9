"""Minimising  costs @ x  over integers, where each constraint bounds a difference of two.

The constraints are the arcs of a graph, so the linear program has an integer optimum, and its dual
is a minimum-cost flow. A small one goes to HiGHS, which loads in a tenth of SciPy's time.
"""

from typing import Any, NamedTuple

import numpy as np

from mpcompile.model.arrays import Bools, Ints

SIMPLEX_ARCS = 3_000
MAX_ARC_VISITS = 30_000_000  # past this much work, the best point so far will do
ROUGH_PHASES = 4  # these bring most of the gain


class Differences(NamedTuple):
    """x[head] - x[tail] >= gap, for each arc."""

    tails: Ints
    heads: Ints
    gaps: Ints


def minimise(costs: Ints, arcs: Differences, feasible: Ints, rough: bool) -> tuple[Ints, bool]:
    """Return an x with x[0] = 0, and whether it is known to be the best.

    The costs sum to 0, and `feasible` meets every arc.
    """
    by_gap = np.argsort(-arcs.gaps, kind="stable")
    by_gap = by_gap[(arcs.tails != arcs.heads)[by_gap]]
    _, tightest = np.unique((arcs.tails * len(costs) + arcs.heads)[by_gap], return_index=True)
    arcs = Differences(*(array[by_gap[tightest]] for array in arcs))
    if len(arcs.gaps) <= SIMPLEX_ARCS:
        return _simplex(costs, arcs), True
    phases = ROUGH_PHASES if rough else max(ROUGH_PHASES, MAX_ARC_VISITS // len(arcs.gaps))
    x, is_best = _primal_dual(costs, arcs, feasible, phases)
    return x - x[0], is_best


def improve(costs: Ints, arcs: Differences, feasible: Ints, blocks: Ints) -> Ints:
    """Minimise over one block of unknowns after another, while the rest and x[0] stay put.

    A flow takes more than linear time, so this is for problems that are too large to solve whole.
    """
    x = feasible.copy()
    for block in np.unique(blocks[1:]):
        inside = blocks == block
        inside[0] = False
        number = inside * inside.cumsum()  # in the block's own problem, whose x[0] is all the rest
        touching = inside[arcs.tails] | inside[arcs.heads]
        tails, heads, gaps = (array[touching] for array in arcs)
        gaps = gaps + x[tails] * ~inside[tails] - x[heads] * ~inside[heads]
        own_costs = np.append(-costs[inside].sum(), costs[inside])
        own_arcs = Differences(number[tails], number[heads], gaps)
        x[inside] = minimise(own_costs, own_arcs, np.append(0, x[inside]), rough=True)[0][1:]
    return x


def _simplex(costs: Ints, arcs: Differences) -> Ints:
    import highspy

    columns, rows = len(costs), len(arcs.gaps)
    reach = np.append(0, np.full(columns - 1, np.inf))
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("solver", "simplex")
    solver.addVars(columns, -reach, reach)
    solver.changeColsCost(columns, np.arange(columns, dtype=np.int32), costs.astype(float))
    ends, signs = np.column_stack([arcs.tails, arcs.heads]).ravel(), np.tile([-1.0, 1.0], rows)
    lower, upper = arcs.gaps.astype(float), np.full(rows, np.inf)
    solver.addRows(rows, lower, upper, 2 * rows, 2 * np.arange(rows), ends.astype(np.int32), signs)
    solver.run()
    return np.rint(solver.getSolution().col_value).astype(np.int64)


def _primal_dual(costs: Ints, arcs: Differences, x: Ints, phases: int) -> tuple[Ints, bool]:
    """Ford and Fulkerson's method: send flow along tight arcs, then move x to tighten more.

    x stays feasible throughout, and is optimal once all the supply has been sent.
    """
    from scipy.sparse.csgraph import dijkstra

    tails, heads, gaps = arcs
    best, flow, supply = x, np.zeros_like(gaps), -costs
    for phase in range(phases):
        slack = x[heads] - x[tails] - gaps
        flow, supply = _send(arcs, slack == 0, flow, supply)
        if not supply.any():
            return x, True
        used = flow > 0
        parts = [(slack, tails, heads), (slack[used], heads[used], tails[used])]
        residual = _matrix(parts, len(x), np.float64)
        # Searching from the supplies and from the demands by turns takes far fewer phases.
        side = 1 if phase % 2 else -1
        origins = np.flatnonzero(side * supply > 0)
        distance = dijkstra(residual if side > 0 else residual.T, indices=origins, min_only=True)
        reached = distance[(side * supply < 0) & np.isfinite(distance)]
        x = x - side * np.minimum(distance, reached.max()).astype(np.int64)
        best = x if costs @ x < costs @ best else best
    return best, False


def _send(arcs: Differences, tight: Bools, flow: Ints, supply: Ints) -> tuple[Ints, Ints]:
    """Return the flow with as much of the supply added as tight arcs carry, and what is left."""
    from scipy.sparse.csgraph import maximum_flow

    tails, heads, used = arcs.tails[tight], arcs.heads[tight], flow > 0
    givers, takers = np.flatnonzero(supply > 0), np.flatnonzero(supply < 0)
    source, sink = len(supply), len(supply) + 1
    parts = [
        (np.full_like(tails, supply[givers].sum()), tails, heads),
        (flow[used], arcs.heads[used], arcs.tails[used]),
        (supply[givers], np.full_like(givers, source), givers),
        (-supply[takers], takers, np.full_like(takers, sink)),
    ]
    sent = maximum_flow(_matrix(parts, sink + 1, np.int32), source, sink).flow
    # Where two arcs oppose each other, the one along the net flow takes what the other cannot undo.
    net = sent[tails, heads]
    before = _matrix([(flow, arcs.tails, arcs.heads)], len(supply), np.int64)
    flow = flow.copy()
    flow[tight] = np.maximum(net + flow[tight] - before[heads, tails], 0)
    return flow, supply - sent[[source]].toarray()[0, :source] - sent[[sink]].toarray()[0, :source]


def _matrix(parts: list[tuple[Ints, Ints, Ints]], size: int, dtype: type) -> Any:
    from scipy.sparse import csr_array

    values, rows, columns = map(np.concatenate, zip(*parts, strict=True))
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((values.astype(dtype), places), shape=(size, size))
