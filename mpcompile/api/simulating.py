"""Running a network: its answers to patterns, or what it does at every step."""

from collections.abc import Mapping
from math import prod
from typing import Any

import numpy as np

from mpcompile.api.sources import as_network
from mpcompile.api.stimuli import input_bits, input_words
from mpcompile.errors import Error
from mpcompile.lowering.networks import settled
from mpcompile.model.arrays import Words
from mpcompile.simulation.circuits import compile_now, run_packed
from mpcompile.simulation.networks import answers
from mpcompile.simulation.trace import Trace

BULK_WORDS = 2**12  # whoever packs this many is taken to have more to come


def evaluate(net: Any, patterns: Any) -> Any:
    """Turn (patterns, inputs) of 0 and 1 into (patterns, outputs): row k answers pattern k.

    Where the network has memory the rows are one sequence, and a third axis in front holds several.
    One pattern gives one answer, and a dict of names gives a dict. A DataFrame goes by its names.
    """
    network = as_network(net)
    bits = input_bits(network.inputs, patterns, "the patterns")
    axes = bits.shape[:-1]
    streams = bits.reshape(prod(axes[:-1]), prod(axes[-1:]), len(network.inputs))
    result = answers(network, streams).reshape(*axes, len(network.outputs))
    if isinstance(patterns, Mapping):
        columns = np.moveaxis(result, -1, 0) if axes else result.tolist()
        return dict(zip(network.outputs, columns, strict=True))
    return result


def evaluate_packed(net: Any, words: Any) -> Words:
    """Turn (inputs, n) uint64 into (outputs, n), where each bit of a word is a pattern."""
    network = as_network(net)
    if network.has_memory:
        raise Error(
            "this network has memory, so its patterns are a sequence and cannot be packed side by "
            "side; use evaluate or simulate"
        )
    words = input_words(network.inputs, words)
    if words.shape[1] >= BULK_WORDS:
        compile_now(settled(network))
    return run_packed(settled(network), words)


def simulate(net: Any, stimulus: Any) -> Trace:
    """Step the network through (steps, inputs) or (streams, steps, inputs) of 0 and 1.

    Row t is step t, so a pattern must be repeated for the network's period. A dict of names or a
    DataFrame serves too.
    """
    network = as_network(net)
    bits = input_bits(network.inputs, stimulus, "the stimulus")
    if bits.ndim < 2:
        raise Error(
            f"the stimulus must have a row for each step, shape (steps, {len(network.inputs)}), "
            f"not shape {bits.shape}; for the answer to one pattern, use evaluate"
        )
    return Trace(network, bits)
