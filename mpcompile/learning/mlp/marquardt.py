"""Levenberg-Marquardt: damped Gauss-Newton steps, each followed by a short search along it."""

from collections.abc import Callable, Iterator

import numpy as np

from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.mlp.objective import Objective, Point
from mpcompile.learning.values import Floats

CHUNK_CELLS = 1 << 21  # of the Jacobian, held at one time
LEAST_DAMPING, MOST_DAMPING = 1e-9, 1e10
LARGE_LOSS = 100  # more comes from the units of the targets, not from a poor start
LONGER, SHORTER = (1.45, 2.1), (0.5, 0.2)  # multiples of a step, which need no new solve


def levenberg_marquardt(objective: Objective, layers: Layers, point: Point) -> Iterator[Point]:
    """Yield a point an epoch. The damping falls after a full step, and rises after a short one.

    It starts in proportion to the length of the error vector, as Fan and Yuan (2005) advise.
    """
    damping = (min(point.loss, LARGE_LOSS) * objective.count) ** 0.5 / 2
    while point.loss > 0:
        solve, trial = damped_step(objective, layers, point), point
        while not trial.loss < point.loss:
            if damping > MOST_DAMPING:
                return
            trial, length = _along(objective, layers, point, solve(damping))
            damping = max(damping / 1.7, LEAST_DAMPING) if length >= 1 else damping * 2
        yield (point := trial)


def _along(objective: Objective, layers: Layers, point: Point, step: Floats) -> tuple[Point, float]:
    """Lengthen a good step while that helps, or shorten a bad one until it does."""
    best, length = objective.at(layers, point.vector + step), 1.0
    if best.loss < point.loss:
        for longer in LONGER:
            trial = objective.at(layers, point.vector + longer * step)
            if not trial.loss < best.loss:
                break
            best, length = trial, longer
    else:
        for length in SHORTER:
            if (best := objective.at(layers, point.vector + length * step)).loss < point.loss:
                break
    return best, length


def damped_step(objective: Objective, layers: Layers, point: Point) -> Callable[[float], Floats]:
    """Return the solution of  (J J' + d I) step = J e  as a function of the damping d.

    J is (weights, errors), over the errors that are not 0. With fewer errors than weights,
    J (J'J + d I)^-1 e  is the same step from a smaller system, and J itself is never built.
    """
    outputs, patterns = point.errors.nonzero()
    errors = point.errors[outputs, patterns]
    if len(errors) < layers.size:
        values, sensitivities = layers.derivatives(point.vector, point.values, outputs, patterns)
        overlaps = layers.overlaps(values, sensitivities)

        def step(damping: float) -> Floats:
            shares = _solve(overlaps, damping, errors)
            return layers.gradient(values, [shares * layer for layer in sensitivities])

        return step
    gram, pull = np.zeros((layers.size, layers.size)), np.zeros(layers.size)
    size = max(1, CHUNK_CELLS // layers.size)
    for start in range(0, len(errors), size):
        part = slice(start, start + size)
        jacobian = layers.jacobian(
            *layers.derivatives(point.vector, point.values, outputs[part], patterns[part])
        )
        gram += np.dot(jacobian, jacobian.T)
        pull += np.dot(jacobian, errors[part])
    return lambda damping: _solve(gram, damping, pull)


def _solve(gram: Floats, damping: float, right: Floats) -> Floats:
    damped = gram.copy()
    damped.ravel()[:: len(gram) + 1] += damping
    try:
        return np.asarray(np.linalg.solve(damped, right), np.float64)
    except np.linalg.LinAlgError:  # the damping was lost in rounding, so the caller must raise it
        return np.zeros_like(right)
