"""From smooth hidden units to step units."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.mlp.refitting import changed_rows, refitted
from mpcompile.learning.neurons import neuron, new_name
from mpcompile.learning.values import Floats, fractions
from mpcompile.model.names import counted
from mpcompile.model.network import Network
from mpcompile.model.numbers import exact
from mpcompile.model.table import all_patterns
from mpcompile.model.wiring import Neuron, wire

if TYPE_CHECKING:
    from mpcompile.learning.mlp.run import MlpRun

MAX_COMPARED = 16  # inputs, up to which every 0/1 pattern is compared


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
    vector, changed = run.vector, changed_rows(run.layers, run.vector, wanted)
    if changed and (mended := refitted(run.layers, vector, wanted)) is not None:
        vector, changed = mended, 0
    network = _network(run.layers, vector, run.data)
    return Sharpening(network, changed, len(inputs), vector is not run.vector)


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
        sources, low = names, layers.low
    return wire(data.input_names, neurons, outputs, latency=len(matrices), period=1)
