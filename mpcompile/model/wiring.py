"""Making a network from named neurons with decimal weights."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from math import lcm
from typing import NamedTuple

from mpcompile.errors import Error
from mpcompile.model.names import checked_names
from mpcompile.model.network import BIAS, Network
from mpcompile.model.numbers import Exact, decimal_places


class Neuron(NamedTuple):
    name: str
    terms: Iterable[tuple[str | None, Exact]]  # (source, weight), where None is the bias
    threshold: Exact
    initial: bool = False


def wire(
    inputs: Sequence[str],
    neurons: Sequence[Neuron],
    outputs: Mapping[str, str],
    latency: int | None = None,
    period: int | None = None,
) -> Network:
    """Return the network. `outputs` maps each output's name to the neuron that carries it."""
    names = checked_names([*inputs, *(neuron.name for neuron in neurons)], "inputs or neurons")
    nodes: dict[str | None, int] = dict(zip([None, *names], count(BIAS)))
    starts, sources, weights = [0], list[int](), list[Exact]()
    for neuron in neurons:
        row: dict[int, Exact] = {}
        for source, weight in neuron.terms:
            if (node := nodes.get(source)) is None:
                raise Error(f"{neuron.name!r} reads {source!r}, which is no input or neuron")
            row[node] = row[node] + weight if node in row else weight
        sources += row
        weights += row.values()
        starts.append(len(sources))
    for output, carrier in outputs.items():
        if carrier is None or carrier not in nodes:
            raise Error(f"the output {output!r} needs a neuron {carrier!r}, but there is none")
    thresholds = [neuron.threshold for neuron in neurons]
    places = decimal_places(lcm(*{number.denominator for number in weights + thresholds}))
    if places is None:
        culprit = next(n for n in weights + thresholds if decimal_places(n.denominator) is None)
        raise Error(f"{culprit} is no decimal; multiply that neuron by {culprit.denominator}")
    scale = 10**places
    return Network(
        inputs=inputs,
        outputs=list(outputs),
        neurons=names[len(inputs) :],
        output_nodes=[nodes[carrier] for carrier in outputs.values()],
        starts=starts,
        sources=sources,
        weights=[int(weight * scale) for weight in weights],
        thresholds=[int(threshold * scale) for threshold in thresholds],
        initial=[neuron.initial for neuron in neurons],
        places=places,
        latency=latency,
        period=period,
    )
