"""Running a network, through whichever of its circuits is quickest for the job.

Arrays here hold 0 and 1, and their axes are streams, then time, then signals.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.lowering.keeping import kept
from mpcompile.lowering.networks import answers_settled, behaviour, probed, stepped
from mpcompile.lowering.retiming import LooksAheadError
from mpcompile.lowering.stepping import quiet_steps
from mpcompile.model.arrays import Bits
from mpcompile.model.network import Network
from mpcompile.simulation.circuits import run_streams
from mpcompile.simulation.weighing import weighed_steps, weighing_pays

MAX_MADE_VALUES = 2**31


def answers(net: Network, patterns: Bits) -> Bits:
    """Return the answer to each pattern, by the timing contract."""
    streams, count, inputs = patterns.shape
    if not weighing_pays(net, streams * count, net.latency + 1):
        with suppress(LooksAheadError, LimitError):  # such timing has no circuit, so is stepped
            return run_streams(behaviour(net), patterns)
    elif answers_settled(net):  # then each pattern can be a stream of its own
        shape = streams * count, net.latency + 1, inputs
        stimulus = np.broadcast_to(patterns.reshape(streams * count, 1, inputs), shape)
        outputs = weighed_steps(net, stimulus, net.output_nodes.tolist())[:, -1]
        return outputs.reshape(streams, count, len(net.outputs)).copy()
    outputs = output_steps(net, held(net, patterns))
    return outputs[:, net.latency :: net.period][:, :count].copy()


def held(net: Network, patterns: Bits) -> Bits:
    """Return the stimulus that holds each pattern for a period, then 0 until the last answer."""
    streams, count, inputs = patterns.shape
    steps = count * net.period + max(0, net.latency + 1 - net.period)
    check_steps(net, streams * steps)
    stimulus = np.zeros((streams, steps, inputs), np.uint8)
    stimulus[:, : count * net.period] = patterns.repeat(net.period, axis=1)
    return stimulus


def check_steps(net: Network, steps: int) -> None:
    """Refuse to make a stimulus that is out of all proportion to what was given."""
    if steps * (len(net.inputs) + len(net.outputs)) > MAX_MADE_VALUES:
        raise LimitError(
            f"this run takes {steps:,} steps at period {net.period:,} and latency {net.latency:,}, "
            f"which is past the limit of {MAX_MADE_VALUES:,} input and output values; shorten it"
        )


def output_steps(net: Network, stimulus: Bits) -> Bits:
    """Return the outputs at every step."""
    if weighing_pays(net, *stimulus.shape[:2]):
        return weighed_steps(net, stimulus, net.output_nodes.tolist())
    if net.period == 1 and stimulus.shape[1] > net.latency:
        with suppress(LooksAheadError):
            return _delayed_answers(net, stimulus)
    return run_streams(stepped(net), stimulus)


def node_steps(net: Network, stimulus: Bits, nodes: Sequence[int]) -> Bits:
    """Return any distinct nodes at every step."""
    if weighing_pays(net, *stimulus.shape[:2]):
        return weighed_steps(net, stimulus, nodes)
    return run_streams(probed(net, {net.names[node]: node for node in nodes}), stimulus)


def _delayed_answers(net: Network, stimulus: Bits) -> Bits:
    """At period 1 each step is a pattern, so the outputs are the answers, a latency late."""
    streams, steps, _ = stimulus.shape
    shape = streams, steps, len(net.outputs)
    rows = np.empty((streams * steps + net.latency, len(net.outputs)), np.uint8)
    run_streams(behaviour(net), stimulus, rows[net.latency :].reshape(shape))
    # The answers that come after the end of a stream have landed on the start of the next.
    outputs = rows[: streams * steps].reshape(shape)
    outputs[:, : net.latency] = _before_first_answer(net)
    return outputs


@kept
def _before_first_answer(net: Network) -> Bits:
    rows = [values[net.output_nodes] for values in islice(quiet_steps(net), net.latency)]
    return np.array(rows, np.uint8).reshape(-1, len(net.outputs))
