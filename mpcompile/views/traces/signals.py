"""What every view of a trace shows: which signals, and at which steps the answers stand."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.model.arrays import Bits
from mpcompile.model.names import counted, fresh_name
from mpcompile.model.network import Network
from mpcompile.simulation.trace import Trace

MAX_SHOWN_NEURONS = 40  # with more hidden neurons than this, only those asked for are shown

Neurons = Sequence[str] | str | None  # names, or "all", or None for the default


class Signals(NamedTuple):
    inputs: list[str]
    hidden: list[str]
    outputs: list[str]
    values: Bits  # (streams, steps, signals), in the order of `names`

    @property
    def names(self) -> list[str]:
        return self.inputs + self.hidden + self.outputs


def hidden_neurons(net: Network, neurons: Neurons = None) -> list[str]:
    """Return the neurons to show besides the outputs."""
    carriers = {net.names[node] for node in net.output_nodes.tolist()}
    if neurons is None and net.neuron_count - len(carriers) > MAX_SHOWN_NEURONS:
        return []
    if neurons is None or (isinstance(neurons, str) and neurons == "all"):
        return [name for name in net.neurons if name not in carriers]
    if not isinstance(neurons, Iterable):
        raise Error(f'neurons must be a list of names, or "all", not {neurons!r}')
    ports = {*net.inputs, *net.outputs}
    names = [neurons] if isinstance(neurons, str) else neurons
    return [name for name in dict.fromkeys(names) if name not in ports]


def signals(trace: Trace, neurons: Neurons, most: int, what: str) -> Signals:
    """Work out the values for `what`, which can hold `most` of them."""
    net, hidden = trace.network, hidden_neurons(trace.network, neurons)
    count, steps = len(net.inputs) + len(hidden) + len(net.outputs), trace.streams * trace.steps
    if count * steps > most:
        raise LimitError(
            f"{counted(steps, 'step')} of {counted(count, 'signal')} are past the limit of "
            f"{most:,} values in {what}; run fewer steps, or show fewer neurons"
        )
    values = np.concatenate([trace.values([*net.inputs, *hidden]), trace.outputs], axis=-1)
    # An output may bear the name of an input or of another neuron.
    taken, outputs = {*net.inputs, *hidden}, []
    for name in net.outputs:
        outputs.append(fresh_name(name, taken | {*net.outputs}) if name in taken else name)
        taken.add(outputs[-1])
    return Signals(
        [*net.inputs], hidden, outputs, values.reshape(trace.streams, trace.steps, count)
    )


def answered(net: Network, stimulus: Bits) -> dict[int, int]:
    """Return the step of the answer to each pattern that was held for its period and has one."""
    changes = np.flatnonzero((stimulus[1:] != stimulus[:-1]).any(axis=1)) + 1
    cut_short = set((changes[changes % net.period > 0] // net.period).tolist())
    steps = range(net.latency, len(stimulus), net.period)
    return {pattern: step for pattern, step in enumerate(steps) if pattern not in cut_short}


def check_one_stream(trace: Trace, what: str) -> None:
    if trace.streams != 1:
        raise Error(
            f"{what} shows one stream, not {trace.streams:,}; pick one with trace.stream(0)"
        )
