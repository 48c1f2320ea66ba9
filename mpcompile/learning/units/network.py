"""A trained layer as a `Network`, with its association units before it and its decoders after."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.learning.neurons import neuron, new_name
from mpcompile.learning.units.features import Association
from mpcompile.model.network import Network
from mpcompile.model.table import all_patterns
from mpcompile.model.wiring import Neuron, wire

if TYPE_CHECKING:
    from mpcompile.learning.units.run import UnitRun


def unit_network(run: "UnitRun") -> Network:
    """An output is 1 just where the unit answers 1, so an answer in the dead zone is 0."""
    inputs, features = run.data.input_names, run.features
    taken = set(inputs)
    groups = [_association_neurons(unit, inputs, taken) for unit in features.units]
    neurons = [member for group in groups for member in group]
    carriers = [[name] for name in inputs] + [[member.name for member in group] for group in groups]

    # What each weight is multiplied by when its source is 0, and when it is 1.
    off, on = (np.full(len(carriers), level, object) for level in (features.false, 1))
    if features.scaling is not None:
        off[: len(inputs)], on[: len(inputs)] = features.scaling(
            np.array([off, on])[:, : len(inputs)]
        )
    sources = [name for group in carriers for name in group]
    outputs = {}
    for output, row in zip(run.data.output_names, run.exact_weights, strict=True):
        weights = np.repeat(row[:-1] * (on - off), list(map(len, carriers))).tolist()
        edge = run.settings.dead_zone - row[-1] - row[:-1] @ off
        outputs[output] = new_name(output, taken)
        neurons.append(neuron(outputs[output], sources, weights, edge, run.has_dead_zone))

    # Stated, because a unit with no weights lies on no path from an input, yet takes its step.
    depth = 1 + bool(groups)
    if codes := _class_codes(run):
        units = list(outputs.values())
        outputs = {label: new_name(label, taken) for label in codes}
        neurons += [_detector(outputs[label], units, code) for label, code in codes.items()]
    return wire(inputs, neurons, outputs, latency=depth + bool(codes), period=depth)


def _class_codes(run: "UnitRun") -> dict[str, list[bool]]:
    """The classes that need a decoding layer, each with the answers of the units that mean it."""
    data = run.data
    if data.classes is not None and data.codes is not None:
        if len(data.classes) == len(data.output_names) or (data.single and not run.settings.decode):
            return {}
        return dict(zip(map(str, data.classes), (data.codes == 1).tolist(), strict=True))
    codes = np.unique(data.targets == 1, axis=0).tolist() if run.settings.decode else []
    return {"class_" + "".join(str(int(bit)) for bit in code): code for code in codes}


def _association_neurons(
    unit: Association, inputs: tuple[str, ...], taken: set[str]
) -> list[Neuron]:
    """One neuron if one can do it; else one for each true row, which add up to the unit."""
    from mpcompile.proof.separability import smallest_weights

    sources, patterns = [inputs[place] for place in unit.places], all_patterns(len(unit.places))
    rows = patterns[unit.values == 1].tolist()
    if len(rows) > 1 and (found := smallest_weights(patterns, unit.values == 1)):
        return [
            neuron(new_name(unit.name, taken), sources, list(map(int, found[0])), int(found[1]))
        ]
    names = [unit.name] if len(rows) == 1 else [f"{unit.name}_{i + 1}" for i in range(len(rows))]
    return [
        _detector(new_name(name, taken), sources, row)
        for name, row in zip(names, rows, strict=True)
    ]


def _detector(name: str, sources: list[str], pattern: list[bool]) -> Neuron:
    """A neuron that fires on one pattern only."""
    return neuron(name, sources, [1 if bit else -1 for bit in pattern], sum(pattern))
