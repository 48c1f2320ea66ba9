"""What a network did, step by step."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from pkgutil import resolve_name

import numpy as np

from mpcompile.display import Displayed
from mpcompile.errors import Error
from mpcompile.model.arrays import Bits
from mpcompile.model.names import counted, listed
from mpcompile.model.network import Network
from mpcompile.simulation.networks import node_steps, output_steps

PRINTED_STEPS = 200


class UnknownNameError(Error, KeyError):
    """A trace was asked for a node that its network lacks."""

    __str__ = Error.__str__  # KeyError's would put the whole message in quotes


class Trace(Displayed):
    """Row t of `stimulus`, of `outputs` and of `trace["z1"]` is step t.

    With several streams, each has one more axis in front. Only the stimulus and the outputs are
    stored; any other neuron is worked out when it is asked for.
    """

    def __init__(self, network: Network, stimulus: Bits) -> None:
        self.network = network
        self._axes = stimulus.shape[:-1]
        self._packed = np.packbits(stimulus)  # a copy, since the caller may reuse the array
        outputs = output_steps(network, self._by_stream(stimulus))
        self.outputs: Bits = outputs.reshape(*self._axes, len(network.outputs))

    @property
    def steps(self) -> int:
        return self._axes[-1]

    @property
    def streams(self) -> int:
        return prod(self._axes[:-1])

    @property
    def stimulus(self) -> Bits:
        shape = *self._axes, len(self.network.inputs)
        return np.unpackbits(self._packed, count=prod(shape)).reshape(shape)

    def __getitem__(self, name: str) -> Bits:
        """Return the values of one input, neuron or output."""
        return self.values([name])[..., 0]

    def __contains__(self, name: object) -> bool:
        return name in self._nodes

    def values(self, names: Sequence[str]) -> Bits:
        """Return a column for each name. However many there are, it takes one run."""
        net, stimulus = self.network, self.stimulus
        nodes = [self.node(name) for name in names]
        stored = [*range(1, net.first_neuron), *net.output_nodes.tolist()]
        columns = [*np.moveaxis(stimulus, -1, 0), *np.moveaxis(self.outputs, -1, 0)]
        known = dict(zip(stored, columns, strict=True))
        if hidden := sorted({*nodes} - known.keys()):
            found = node_steps(net, self._by_stream(stimulus), hidden)
            known.update(zip(hidden, np.moveaxis(found, -1, 0), strict=True))
        values = np.empty((len(nodes), *self._axes), np.uint8)
        for row, node in zip(values, nodes, strict=True):
            row[:] = known[node].reshape(self._axes)
        return np.moveaxis(values, 0, -1)

    def node(self, name: str) -> int:
        """Return the number in the network of an input, neuron or output."""
        if name not in self:
            raise UnknownNameError(
                f"there is no input, neuron or output {name!r}; "
                f"the neurons are {listed(self.network.neurons)}"
            )
        return self._nodes[name]

    def stream(self, index: int, steps: int | None = None) -> "Trace":
        """Return the trace of one stream, or of its first `steps`."""
        if not -self.streams <= index < self.streams:
            raise Error(
                f"there is no stream {index} in a trace of {counted(self.streams, 'stream')}"
            )
        return Trace(self.network, self._by_stream(self.stimulus)[index, :steps])

    @cached_property
    def _nodes(self) -> dict[str, int]:
        net = self.network
        outputs = dict(zip(net.outputs, net.output_nodes.tolist(), strict=True))
        return {net.names[0]: 0} | outputs | {name: i for i, name in enumerate(net.names) if i}

    def _by_stream(self, values: Bits) -> Bits:
        return values.reshape(self.streams, self.steps, values.shape[-1])

    def __str__(self) -> str:
        """Return the time table, cut to the start of the first stream."""
        table = resolve_name("mpcompile.views.traces.time_table:time_table")
        is_cut = self.steps > PRINTED_STEPS or self.streams > 1
        return table(self, steps=PRINTED_STEPS).rstrip("\n") + f"\n... of {self!r}" * is_cut

    def __repr__(self) -> str:
        streams = f"{counted(self.streams, 'stream')} of " if len(self._axes) > 1 else ""
        return (
            f"<Trace: {streams}{counted(self.steps, 'step')} of {listed(self.network.outputs, 4)}>"
        )
