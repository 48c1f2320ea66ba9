"""From smooth hidden units to step units."""

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers, as_columns
from mpcompile.learning.mlp.objective import Objective, Point
from mpcompile.learning.mlp.optimisers import levenberg_marquardt
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.mlp.threads import blas_threads
from mpcompile.learning.neurons import neuron, new_name
from mpcompile.learning.values import Floats, floats, fractions
from mpcompile.model.names import counted
from mpcompile.model.network import Network
from mpcompile.model.numbers import exact
from mpcompile.model.table import all_patterns
from mpcompile.model.wiring import Neuron, wire

if TYPE_CHECKING:
    from mpcompile.learning.mlp.run import MlpRun

MAX_COMPARED = 16  # inputs, up to which every 0/1 pattern is compared
MAX_REFIT = 100_000  # rows x weights
MAX_REFIT_UNITS = 64
STEEP, EPOCHS_A_UNIT, CLOSE = 1e4, 20, 1e-3


class Sharpening(NamedTuple):
    network: Network
    changed: int  # rows on which it answers unlike the MLP
    rows: int  # that were compared
    refitted: bool  # whether the weights had to be trained on to keep the answers

    def __str__(self) -> str:
        rows = counted(self.rows, "row")
        if self.changed:
            return f"step units change the MLP's function, on {self.changed:,} of {rows}"
        how = ", once their weights are refitted," if self.refitted else ""
        return f"step units{how} answer as the MLP does on all {rows}"


def sharpen(run: "MlpRun") -> Sharpening:
    """Swap each unit for a step at a net input of 0; if that changes an answer, try to mend it."""
    inputs, false = run.data.inputs, run.data.false_input
    if false is not None and inputs.shape[1] <= MAX_COMPARED:
        inputs = np.where(all_patterns(inputs.shape[1]), 1, false)
    answers = run.answers(inputs)
    wanted = replace(run.data, inputs=inputs, targets=answers, care=np.ones(answers.shape, bool))
    vector, changed = run.vector, _changed(run.layers, run.vector, wanted)
    small = (
        answers.size * run.layers.size <= MAX_REFIT
        and sum(run.layers.sizes[1:-1]) <= MAX_REFIT_UNITS
    )
    if changed and small:
        with blas_threads(answers.size * sum(run.layers.sizes[1:-1])):
            if (mended := _refitted(run.layers, vector, wanted)) is not None:
                vector, changed = mended, 0
    network = _network(run.layers, vector, run.data)
    return Sharpening(network, changed, len(inputs), vector is not run.vector)


def _low(layers: Layers) -> int:
    return -1 if layers.activation == "tanh" else 0


def _changed(layers: Layers, vector: Floats, wanted: Data) -> int:
    *hidden, last = layers.matrices(vector)
    values = as_columns(floats(wanted.inputs))
    for matrix in hidden:
        values = as_columns(np.where(matrix @ values >= 0, 1.0, _low(layers)).T)
    fires = (1 + (wanted.false_target or 0)) / 2 <= (last @ values).T
    return int((fires != (wanted.targets == 1)).any(axis=1).sum())


def _refitted(layers: Layers, vector: Floats, wanted: Data) -> Floats | None:
    """Make one unit at a time a step, and train the others on the MLP's answers to make up for it.

    The unit whose change hurts most goes first, while there are still many left to help.
    """
    objective = Objective(wanted, Ranges(wanted, scale=False), hinge=True)
    point = objective.at(layers, vector)

    def as_step(depth: int, unit: int) -> Point:
        steep = point.vector.copy()
        layers.matrices(steep)[depth][unit] *= STEEP
        return objective.at(layers, steep)

    for depth, size in enumerate(layers.sizes[1:-1]):
        smooth = set(range(size))
        while smooth:
            _, unit = max((as_step(depth, unit).loss, unit) for unit in smooth)
            smooth.remove(unit)
            point = as_step(depth, unit)
            for lower in islice(levenberg_marquardt(objective, layers, point), EPOCHS_A_UNIT):
                point = lower
                if point.loss < CLOSE:
                    break
            if not _changed(layers, point.vector, wanted):
                for matrix in layers.matrices(point.vector)[:-1]:  # a step's size is free
                    matrix /= np.abs(matrix).max(axis=1, keepdims=True, initial=1e-9)
                return point.vector
    return None


def _network(layers: Layers, vector: Floats, data: Data) -> Network:
    taken = set(data.input_names)
    outputs = {name: new_name(name, taken) for name in data.output_names}
    sources, low, neurons = list(data.input_names), data.false_input or 0, list[Neuron]()
    for depth, matrix in enumerate(matrices := layers.matrices(vector), 1):
        if depth == len(matrices):
            names, edge = list(outputs.values()), exact((1 + (data.false_target or 0)) / 2)
        else:
            numbers = range(len(neurons) + 1, len(neurons) + len(matrix) + 1)
            names, edge = [new_name(f"h{number}", taken) for number in numbers], 0
        for name, (*weights, bias) in zip(names, fractions(matrix).tolist(), strict=True):
            on_bits = [weight * (1 - low) for weight in weights]
            neurons.append(neuron(name, sources, on_bits, edge - bias - low * sum(weights)))
        sources, low = names, _low(layers)
    return wire(data.input_names, neurons, outputs, latency=len(matrices), period=1)
