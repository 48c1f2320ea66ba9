"""One neuron as a person sets it: weights, with a threshold or a bias, in either encoding."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.model.names import counted, fresh_name, listed
from mpcompile.model.network import Network
from mpcompile.model.numbers import Exact, decimal_places, exact
from mpcompile.model.wiring import Neuron, wire

ENCODINGS = {"binary": 0, "bipolar": -1}  # what stands for false


@dataclass(frozen=True)
class HandSet:
    """Fires when  weights . inputs + bias >= threshold,  where an input is 1 or `false`."""

    weights: tuple[Exact, ...]
    threshold: Exact = 0
    bias: Exact = 0
    false: int = 0

    def recoded(self, false: int) -> "HandSet":
        """Return the same neuron, without a bias, for inputs that are 1 or `false`."""
        stretch = Fraction(1 - self.false, 1 - false)
        weights = tuple(exact(weight * stretch) for weight in self.weights)
        shift = sum(weights) - sum(self.weights)  # as measured where every input is 1
        return HandSet(weights, exact(self.threshold - self.bias + shift), false=false)

    def network(self, inputs: Sequence[str], output: str) -> Network:
        neuron = self.recoded(0)
        common = lcm(*(number.denominator for number in (*neuron.weights, neuron.threshold)))
        scale = common if decimal_places(common) is None else 1
        terms = zip(inputs, (weight * scale for weight in neuron.weights), strict=True)
        name = fresh_name(output, inputs)
        return wire(inputs, [Neuron(name, terms, neuron.threshold * scale)], {output: name})


def read_hand_set(
    inputs: Sequence[str],
    weights: Any,
    threshold: Any = None,
    bias: Any = None,
    encoding: str = "binary",
) -> HandSet:
    """Read weights in the order of `inputs`, or by name; as numbers, or as text like '1,-0.5'."""
    if threshold is None and bias is None:
        raise Error("weights need a threshold or a bias as well")
    if isinstance(weights, str):
        weights = _split(weights)
    if isinstance(weights, Mapping):
        if weights.keys() != set(inputs):
            named = listed([*map(str, weights)])
            raise Error(f"the weights are for {named}, but the inputs are {listed(inputs)}")
        weights = [weights[name] for name in inputs]
    if isinstance(weights, np.ndarray):  # scikit-learn keeps one unit's weights as a row
        weights = weights.flat
    numbers = list(weights) if isinstance(weights, Iterable) else [weights]
    if len(numbers) != len(inputs):
        raise Error(
            f"got {counted(len(numbers), 'weight')} for {counted(len(inputs), 'input')}; "
            f"give one for each of {listed(inputs)}"
        )
    return HandSet(
        tuple(
            read_number(w, f"the weight of {name}") for w, name in zip(numbers, inputs, strict=True)
        ),
        0 if threshold is None else read_number(threshold, "the threshold"),
        0 if bias is None else read_number(bias, "the bias"),
        false_of(encoding),
    )


def false_of(encoding: str) -> int:
    if encoding not in ENCODINGS:
        raise Error(f"the encoding must be {' or '.join(ENCODINGS)}, not {encoding!r}")
    return ENCODINGS[encoding]


def _split(text: str) -> list[str] | dict[str, str]:
    text = re.sub(r"\s*([=/])\s*", r"\1", text.strip().lstrip("[(").rstrip("])").strip())
    words = re.split(r"\s*[,;]\s*|\s+", text) if text else []
    named = {name: value for name, _, value in (word.rpartition("=") for word in words) if name}
    return named if named and len(named) == len(words) else words


def read_number(value: object, what: str) -> Exact:
    """Read a decimal, or a fraction such as 1/3."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.flat[0]
    if isinstance(value, str) and value.count("/") == 1:
        top, bottom = (exact(part, what) for part in value.split("/"))
        if bottom:
            return exact(Fraction(top, bottom))
    return exact(value, what)
