"""Weights under which step units give the answers that smooth ones gave."""

from itertools import islice
from random import Random

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers, as_columns
from mpcompile.learning.mlp.marquardt import levenberg_marquardt
from mpcompile.learning.mlp.objective import Objective, Point
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.mlp.starts import random_weights
from mpcompile.learning.mlp.threads import blas_threads
from mpcompile.learning.values import Floats, floats

MAX_CELLS = 100_000  # rows x weights, of one attempt and of all the further ones together
MAX_UNITS, MAX_STARTS = 64, 16
STEEP, EPOCHS_A_UNIT, CLOSE = 1e4, 20, 1e-3


def changed_rows(layers: Layers, vector: Floats, wanted: Data) -> int:
    """How many rows step units get wrong with these weights."""
    *hidden, last = layers.matrices(vector)
    values = as_columns(floats(wanted.inputs))
    for matrix in hidden:
        values = as_columns(np.where(matrix @ values >= 0, 1.0, layers.low).T)
    fires = (1 + (wanted.false_target or 0)) / 2 <= (last @ values).T
    return int((fires != (wanted.targets == 1)).any(axis=1).sum())


def refitted(layers: Layers, vector: Floats, wanted: Data) -> Floats | None:
    """Work from the MLP's weights, and then from new ones: not every smooth fit is near steps."""
    cells, units = wanted.targets.size * layers.size, sum(layers.sizes[1:-1])
    if cells > MAX_CELLS or units > MAX_UNITS:
        return None
    objective, random = Objective(wanted, Ranges(wanted, scale=False), hinge=True), Random(0)
    with np.errstate(all="ignore"), blas_threads(objective.count * units):
        for _ in range(1 + min(MAX_STARTS, MAX_CELLS // cells)):
            point = _trained(objective, layers, objective.at(layers, vector))
            if (found := _unit_by_unit(objective, layers, point, wanted)) is not None:
                for matrix in layers.matrices(found)[:-1]:  # a step's size is free
                    matrix /= np.abs(matrix).max(axis=1, keepdims=True, initial=1e-9)
                return found
            vector = random_weights(layers, random)
    return None


def _unit_by_unit(
    objective: Objective, layers: Layers, point: Point, wanted: Data
) -> Floats | None:
    """Make one unit at a time a step, and train the others to make up for it.

    The unit whose change hurts most goes first, while there are still many left to help.
    """

    def as_step(depth: int, unit: int) -> Point:
        steep = point.vector.copy()
        layers.matrices(steep)[depth][unit] *= STEEP
        return objective.at(layers, steep)

    for depth, size in enumerate(layers.sizes[1:-1]):
        smooth = set(range(size))
        while smooth:
            _, unit = max((as_step(depth, unit).loss, unit) for unit in smooth)
            smooth.remove(unit)
            point = _trained(objective, layers, as_step(depth, unit))
            if not changed_rows(layers, point.vector, wanted):
                return point.vector
    return None


def _trained(objective: Objective, layers: Layers, start: Point) -> Point:
    point = start
    for point in islice(levenberg_marquardt(objective, layers, start), EPOCHS_A_UNIT):
        if point.loss < CLOSE:
            break
    return point
