"""Backpropagation one pattern at a time, with every value that a student works out by hand."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.learning.data import Data
from mpcompile.learning.loop import iterate
from mpcompile.learning.mlp.objective import Objective
from mpcompile.learning.mlp.optimisers import pattern_steps
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.mlp.run import MOST_TRACED, MlpRun
from mpcompile.learning.mlp.starts import first_weights, hidden_sizes, make_layers, random_weights
from mpcompile.learning.run import Record
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import Floats, floats
from mpcompile.synthesis.options import Progress

MAX_STEPS = 100_000


def step_through(data: Data, test: Data | None, settings: Settings, progress: Progress) -> MlpRun:
    """Take `max_epochs` steps, by default one for each pattern."""
    limit, rate = settings.max_epochs or len(data), settings.rate or Fraction(1, 10)
    if limit > MAX_STEPS:
        raise LimitError(f"backprop-step records at most {MAX_STEPS:,} steps; use the rule mlp")
    hidden, activation = hidden_sizes(data, settings), settings.activation or "logistic"
    layers = make_layers(data, hidden, activation)
    objective = Objective(data, ranges := Ranges(data, scale=False), hinge=False)
    path = [first_weights(layers, settings, random_weights(layers, Random(settings.seed)))]
    steps: list[Record] = []

    def per_unit(column: Floats) -> Any:
        return column.item() if len(column) == 1 else column.ravel().tolist()

    def epochs() -> Iterator[str | None]:
        walk = pattern_steps(objective, layers, path[0], float(rate), float(settings.momentum or 0))
        for vector, values, errors, sensitivities in walk:
            if not np.abs(vector).max() < 1e100:
                yield "diverged"
            path.append(vector)
            matrices = layers.matrices(vector)
            row = Record(
                epoch=len(steps) + 1,
                inputs=values[0][:-1, 0].tolist(),
                hidden=[value for layer in values[1:-1] for value in layer[:-1, 0].tolist()],
                output=per_unit(values[-1]),
                error=per_unit(errors),
                sensitivities=[layer.ravel().tolist() for layer in sensitivities],
                weights=[matrix[:, :-1].tolist() for matrix in matrices],
                bias=[matrix[:, -1].tolist() for matrix in matrices],
            )
            steps.append(row)
            yield None

    with np.errstate(all="ignore"):
        taken, stop = iterate(epochs(), limit, progress)
    return MlpRun.of(
        layers,
        ranges,
        path[-1],
        path=path if layers.size <= MOST_TRACED else [],
        settings=settings.filled(hidden=hidden, activation=activation, rate=rate),
        data=data,
        epochs=taken,
        stop=stop,
        errors={"training": floats([objective.at(layers, vector).loss for vector in path])},
        steps=steps,
    )
