"""A network with memory as a circuit that takes one tick a pattern.

A signal (node, step) is the sequence of the node's values at step, step + period, and so on.
Of the signals of one node that are whole periods apart, only the latest is computed; the others
are that one, held in latches. So relays and pipeline stages leave no latch behind.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import islice

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.lowering.neurons import NeuronBuilder, relayed, rules
from mpcompile.lowering.stepping import quiet_steps
from mpcompile.model.circuit import TRUE, Circuit
from mpcompile.model.network import BIAS, Network

MAX_EXTRA_SIGNALS = 10**6  # beyond one a neuron, which is about what a compiled network needs

Signal = tuple[int, int]


class LooksAheadError(Error):
    """The stated timing reads an answer after a later pattern has had time to reach it."""


def retimed(net: Network) -> Circuit:
    return _Retiming(net).circuit()


class _Retiming:
    def __init__(self, net: Network) -> None:
        self.net = net
        self.copied: list[int] = relayed(net).tolist()
        self.sources = [sources for sources, _, _ in net.rows()]
        self.latest: dict[Signal, int] = {}  # by node and step within the period
        self.reads: dict[Signal, list[Signal]] = {}
        self.earliest: dict[Signal, int] = {}  # per computed signal, the first step that is read

    def origin(self, node: int, step: int) -> Signal:
        """Follow relays back, but not past step 0, where they hold their own initial value."""
        while step and self.copied[node] != node:
            node, step = self.copied[node], step - 1
        return node, step

    def demand(self, wanted: list[Signal]) -> None:
        """Find the signals to compute, latest first."""
        net, period = self.net, self.net.period
        pending = sorted((-step, node) for node, step in wanted)
        while pending:
            step, node = heappop(pending)
            step = -step
            if node < net.first_neuron:
                if node != BIAS and step >= period:
                    raise LooksAheadError(
                        f"with latency {net.latency} and period {period}, {net.names[node]!r} "
                        "reaches an output before the answer to the pattern before is read; "
                        f"state a period of {step + 1} or more, or a shorter latency"
                    )
                continue
            if (key := (node, step % period)) not in self.latest:
                if len(self.latest) > net.neuron_count + MAX_EXTRA_SIGNALS:
                    raise LimitError(
                        f"with period {period:,}, the answers depend on over {MAX_EXTRA_SIGNALS:,} "
                        "unsettled values; state a shorter period, or a latency that lets it settle"
                    )
                # Step 0 is not computed but given, so it is the next period's value, latched.
                latest = self.latest[key] = step or period
                reads = [self.origin(s, latest - 1) for s in self.sources[node - net.first_neuron]]
                self.reads[node, latest] = reads
                for source, earlier in reads:
                    heappush(pending, (-earlier, source))
            signal = node, self.latest[key]
            self.earliest[signal] = min(step, self.earliest.get(signal, step))

    def circuit(self) -> Circuit:
        net = self.net
        answers = [self.origin(node, net.latency) for node in net.output_nodes.tolist()]
        self.demand(answers)
        builder = NeuronBuilder()
        leaves = [TRUE, *map(builder.input, net.inputs)]
        held = [
            (node, step)
            for (node, latest), earliest in self.earliest.items()
            for step in range(earliest, latest, net.period)
        ]
        literals = {signal: builder.latch(bit) for signal, bit in _opening(net, held).items()}

        def literal(signal: Signal) -> int:
            return leaves[signal[0]] if signal[0] < net.first_neuron else literals[signal]

        computed = sorted(self.reads, key=lambda signal: signal[::-1])
        nodes = np.array([node for node, _ in computed], np.int64)
        for signal, (_, rule) in zip(computed, rules(net, nodes, net.sources), strict=True):
            operands = [*map(literal, self.reads[signal])]
            literals[signal] = builder.neuron(rule, range(len(operands)), operands)
        for node, step in held:
            builder.connect(literals[node, step], literals[node, step + net.period])
        return builder.build(dict(zip(net.outputs, map(literal, answers), strict=True)))


def _opening(net: Network, signals: list[Signal]) -> dict[Signal, bool]:
    """Return the first value of signals so early that no input can have reached them."""
    by_step = defaultdict(list)
    for node, step in signals:
        by_step[step].append(node)
    steps = islice(quiet_steps(net), max(by_step, default=-1) + 1)
    return {
        (node, step): bool(values[node])
        for step, values in enumerate(steps)
        for node in by_step.get(step, ())
    }
