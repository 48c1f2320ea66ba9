"""An MLP's shape, and the weights that it starts from."""

from numbers import Integral
from random import Random
from typing import Any

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.data import Data
from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.settings import Settings, is_unset
from mpcompile.learning.values import Floats, floats, numeric

MAX_WEIGHTS = 2_000_000
MAX_VALUES = 200_000_000  # rows x units
BOLD_SPREAD, BOLD_OUTPUT = 1.35, 2.2  # of a hidden net input, and the size of an output weight


def hidden_sizes(data: Data, settings: Settings) -> tuple[int, ...]:
    hidden = settings.hidden
    if hidden is None and not is_unset(settings.weights):
        hidden = [len(matrix) for matrix in _per_layer(settings.weights, "weights")[:-1]]
    if hidden is None:
        usual = 2 * len(data.input_names) + 2 * (len(data.output_names) - 1)
        hidden = min(32, max(usual, 10 if data.false_input is None else 4))
    sizes = list(hidden) if isinstance(hidden, list | tuple | np.ndarray) else [hidden]
    if not sizes or not all(isinstance(size, Integral) and int(size) > 0 for size in sizes):
        raise Error(f"hidden must be a number of units from 1 up, or one a layer, not {hidden!r}")
    return tuple(map(int, sizes))


def make_layers(data: Data, hidden: tuple[int, ...], activation: str) -> Layers:
    if max(hidden) <= MAX_WEIGHTS and sum(hidden) * len(data) <= MAX_VALUES:
        layers = Layers([len(data.input_names), *hidden, len(data.output_names)], activation)
        if layers.size <= MAX_WEIGHTS:
            return layers
    raise LimitError(
        f"an MLP may have {MAX_WEIGHTS:,} weights, and {MAX_VALUES:,} rows times hidden units; "
        "use fewer hidden units"
    )


def first_weights(layers: Layers, settings: Settings, drawn: Floats) -> Floats:
    """The user's weights and biases if there are any, and otherwise the `drawn` ones."""
    if settings.bias is None:
        raise Error("an MLP always has biases; leave bias out, or give a vector for each layer")
    vector = drawn if is_unset(settings.weights) else np.zeros(layers.size)
    for name, columns in (("weights", slice(-1)), ("bias", -1)):
        if is_unset(getattr(settings, name)):
            continue
        parts, slots = _per_layer(getattr(settings, name), name), layers.matrices(vector)
        if len(parts) != len(slots):
            raise Error(
                f"{name} must have a part for each of {len(slots)} layers, not {len(parts)}"
            )
        for depth, (part, matrix) in enumerate(zip(parts, slots, strict=True), 1):
            values, slot = floats(numeric(part, f"the {name} of layer {depth}")), matrix[:, columns]
            if values.squeeze().shape != slot.squeeze().shape:
                raise Error(
                    f"the {name} of layer {depth} must have the shape {slot.shape}, "
                    f"not {values.shape}; a unit has a row"
                )
            slot[:] = values.reshape(slot.shape)
    return vector


def _per_layer(parts: Any, name: str) -> list[Any]:
    if not isinstance(parts, list | tuple | np.ndarray) or not hasattr(
        next(iter(parts), 0), "__len__"
    ):
        raise Error(f"an MLP's {name} are a list with a part for each layer, the output layer last")
    return list(parts)


def random_weights(layers: Layers, random: Random) -> Floats:
    """Uniform in -0.5 ... 0.5, drawn layer by layer, weights before biases.

    For tanh units they are then sized so that a hidden net input has a spread of about 1.
    """
    vector = np.empty(layers.size)
    *hidden, _ = matrices = layers.matrices(vector)
    for matrix in matrices:
        draws = np.array([random.random() for _ in range(matrix.size)]) - 0.5
        matrix[:, :-1] = draws[: -len(matrix)].reshape(len(matrix), -1)
        matrix[:, -1] = draws[-len(matrix) :]
    if layers.activation == "tanh":
        for matrix in hidden:
            matrix[:, :-1] *= (12 / max(1, matrix.shape[1] - 1)) ** 0.5
    return vector


def bold_weights(layers: Layers, random: Random) -> Floats:
    """Weights of one size a layer and random sign, so that every input and unit counts at once.

    Every row is right in fewer epochs, but the function is rougher between the rows.
    """
    vector = np.array([random.random() - 0.5 for _ in range(layers.size)])
    *hidden, last = layers.matrices(vector)
    for matrix in hidden:
        weights = matrix[:, :-1]
        np.copysign(BOLD_SPREAD / max(1, weights.shape[1]) ** 0.5, weights, weights)
    np.copysign(BOLD_OUTPUT, last[:, :-1], last[:, :-1])
    return vector
