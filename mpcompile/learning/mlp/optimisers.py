"""Ways down the error surface. Each yields a point an epoch, and ends if it can get no lower."""

from collections import deque
from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.mlp.objective import Objective, Point
from mpcompile.learning.values import Floats

GOLDEN = (5**0.5 - 1) / 2


def descent(
    objective: Objective, layers: Layers, point: Point, rate: float, momentum: float
) -> Iterator[Point]:
    change = np.zeros(layers.size)
    while True:
        change = momentum * change - (1 - momentum) * rate * objective.gradient(layers, point)
        yield (point := objective.at(layers, point.vector + change))


def pattern_steps(
    objective: Objective, layers: Layers, vector: Floats, rate: float, momentum: float
) -> Iterator[tuple[Floats, list[Floats], Floats, list[Floats]]]:
    """Descend after each pattern; yield the new weights, values, errors and sensitivities."""
    change = np.zeros(layers.size)
    for i in cycle(range(objective.inputs.shape[1])):
        values = layers.forward(vector, objective.inputs[:, [i]])
        errors = objective.targets[:, [i]] - values[-1]
        if objective.care is not None:
            errors *= objective.care[:, [i]]
        sensitivities = layers.backward(vector, values, -2 * errors)
        change = momentum * change - (1 - momentum) * rate * layers.gradient(values, sensitivities)
        yield (vector := vector + change), values, errors, sensitivities


def pattern_descent(
    objective: Objective, layers: Layers, point: Point, rate: float, momentum: float
) -> Iterator[Point]:
    rows = objective.inputs.shape[1]
    steps = pattern_steps(objective, layers, point.vector, rate, momentum)
    return (objective.at(layers, step[0]) for step in islice(steps, rows - 1, None, rows))


def conjugate_gradient(objective: Objective, layers: Layers, point: Point) -> Iterator[Point]:
    """Polak and Ribière's directions, starting afresh where beta would be negative."""
    gradient = objective.gradient(layers, point)
    direction = -gradient
    while gradient @ gradient > 0:
        yield (point := _line_search(objective, layers, point, direction))
        old, gradient = gradient, objective.gradient(layers, point)
        beta = float(gradient @ (gradient - old) / (old @ old))
        direction = max(beta, 0) * direction - gradient


def _line_search(objective: Objective, layers: Layers, point: Point, direction: Floats) -> Point:
    """Bracket the lowest point by doubling a step, then close in by golden sections."""

    def at(step: float) -> Point:
        return objective.at(layers, point.vector + step * direction)

    low, middle, high, loss = 0.0, 0.0, 0.01, point.loss
    while (further := at(high).loss) < loss:
        low, middle, high, loss = middle, high, 2 * high, further
    left, right = high - GOLDEN * (high - low), low + GOLDEN * (high - low)
    at_left, at_right = at(left).loss, at(right).loss
    for _ in range(20):
        if at_left < at_right:
            high, right, at_right = right, left, at_left
            at_left = at(left := high - GOLDEN * (high - low)).loss
        else:
            low, left, at_left = left, right, at_right
            at_right = at(right := low + GOLDEN * (high - low)).loss
    return min(point, at((low + high) / 2), key=lambda candidate: candidate.loss)


def l_bfgs(objective: Objective, layers: Layers, point: Point) -> Iterator[Point]:
    """Nocedal's limited-memory quasi-Newton method, for jobs too large for a Jacobian."""
    memory: deque[tuple[Floats, Floats, float]] = deque(maxlen=20)
    gradient, scale = objective.gradient(layers, point), 1.0
    while True:
        direction, shares = -gradient, []
        for step, turn, curvature in reversed(memory):
            shares.append(step @ direction / curvature)
            direction -= shares[-1] * turn
        direction *= scale
        for (step, turn, curvature), share in zip(memory, reversed(shares), strict=True):
            direction += (share - turn @ direction / curvature) * step
        for _ in range(30):
            trial = objective.at(layers, point.vector + direction)
            if trial.loss < point.loss + 1e-4 * (gradient @ direction):
                break
            direction /= 2
        else:
            return
        yield (point := trial)
        old, gradient = gradient, objective.gradient(layers, point)
        if (curvature := float(direction @ (turn := gradient - old))) > 1e-20:
            memory.append((direction, turn, curvature))
            scale = curvature / float(turn @ turn)
