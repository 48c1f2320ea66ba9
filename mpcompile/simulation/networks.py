"""Running a network, through whichever of its circuits is quickest for the job.

Arrays here hold 0 and 1, and their axes are streams, then time, then signals.
"""

from contextlib import suppress
from itertools import islice

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.lowering.keeping import kept
from mpcompile.lowering.networks import behaviour, stepped
from mpcompile.lowering.opening import quiet_steps
from mpcompile.lowering.retiming import LooksAheadError
from mpcompile.model.arrays import Bits
from mpcompile.model.network import Network
from mpcompile.simulation.circuits import run_streams

MAX_MADE_VALUES = 2**31


def answers(net: Network, patterns: Bits) -> Bits:
    """Return the answer to each pattern, by the timing contract."""
    with suppress(LooksAheadError, LimitError):  # such timing has no circuit, but can be stepped
        return run_streams(behaviour(net), patterns)
    outputs = output_steps(net, held(net, patterns))
    return outputs[:, net.latency :: net.period][:, : patterns.shape[1]].copy()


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
    if net.period == 1 and stimulus.shape[1] > net.latency:
        with suppress(LooksAheadError):
            return _delayed_answers(net, stimulus)
    return run_streams(stepped(net), stimulus)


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
