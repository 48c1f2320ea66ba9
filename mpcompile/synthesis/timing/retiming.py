"""The times that need the fewest relays."""

import numpy as np

from mpcompile.model.arrays import Ints
from mpcompile.synthesis.timing.bounds import Bounds, precedence
from mpcompile.synthesis.timing.graph import Graph


def retime(graph: Graph, limits: Bounds, lags: Ints, least: Ints, times: Ints) -> Ints:
    import highspy

    n = graph.end + 1
    if n > 6000:
        return times
    p, keep = precedence(graph), graph.sources != 0
    own = np.arange(n)
    floor = np.zeros(n, np.int64)
    np.maximum.at(floor, graph.sources, least)
    tails = np.concatenate([p.sources, graph.targets[keep], own])
    heads = np.concatenate([p.targets, graph.sources[keep] + n, own + n])
    gaps = np.concatenate([p.steps - p.delays * limits.period, lags[keep], floor])
    solver = highspy.Highs()
    solver.silent()
    inf = np.full(n, np.inf)
    solver.addVars(2 * n, np.append(limits.earliest, -inf), np.append(limits.latest, inf))
    solver.changeColsCost(2 * n, np.arange(2 * n), np.repeat([-1.0, 1.0], n))
    m = len(gaps)
    index = np.column_stack([tails, heads]).ravel()
    values = np.tile([-1.0, 1.0], m)
    solver.addRows(m, gaps, np.full(m, np.inf), 2 * m, np.arange(0, 2 * m, 2), index, values)
    solver.run()
    return np.rint(solver.getSolution().col_value[:n]).astype(np.int64)
