"""A network from the weight matrices of a multilayer perceptron of step units."""

from collections.abc import Sequence
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mpcompile.errors import Error
from mpcompile.model.names import checked_names, counted, fresh_name
from mpcompile.model.network import Network
from mpcompile.model.numbers import decimal_places, exact

Numbers = NDArray[Any]  # of Python's ints and Fractions


def from_layers(
    weights: Sequence[ArrayLike],
    biases: Sequence[ArrayLike],
    *,
    inputs: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    strict: bool = False,
    bipolar: bool = False,
    bipolar_inputs: bool | None = None,
) -> Network:
    """Return the network in which each layer fires where  x @ weights[k] + biases[k] >= 0.

    Each matrix has shape (inputs, units), as in scikit-learn and Keras; transpose PyTorch's.
    A float means the shortest decimal that prints as it, and sums are exact.
    With `strict`, a unit fires where its sum is > 0. With `bipolar`, a silent unit gives -1 and not
    0; so does a false input, unless `bipolar_inputs` says otherwise. The network's own inputs and
    outputs are always 0 and 1.
    """
    matrices, offsets = _layers(weights, biases)
    denominators = {number.denominator for array in matrices + offsets for number in array.flat}
    if (places := decimal_places(lcm(*denominators))) is None:
        raise Error("weights and biases must be decimals; multiply each unit by its denominator")
    scale = 10**places
    scaled = np.frompyfunc(lambda number: number.numerator * scale // number.denominator, 1, 1)
    signed_inputs = bipolar if bipolar_inputs is None else bipolar_inputs
    fanins, sources, values, thresholds, first = [], [], [], [], 1
    for depth, (matrix, offset) in enumerate(zip(matrices, offsets, strict=True)):
        rows, needed = scaled(matrix.T), int(strict) - scaled(offset)
        if bipolar if depth else signed_inputs:  # a source that gives 2x - 1
            rows, needed = 2 * rows, needed + rows.sum(axis=1)
        units, columns = np.nonzero(rows)
        fanins.append(np.bincount(units, minlength=len(rows)))
        sources.append(first + columns)
        values.append(rows[units, columns])
        thresholds.append(needed)
        first += len(matrix)

    inputs = _names(inputs, len(matrices[0]), "x", "input")
    if outputs is None and len(offsets[-1]) == 1:
        outputs = ["y"]
    outputs = _names(outputs, len(offsets[-1]), "y", "output")
    taken = {*inputs, *outputs}
    hidden = [
        fresh_name(f"h{depth}_{unit}", taken)
        for depth, offset in enumerate(offsets[:-1], 1)
        for unit in range(1, len(offset) + 1)
    ]
    last = [fresh_name(name, taken) if name in inputs else name for name in outputs]
    fanin, threshold = np.concatenate(fanins), np.concatenate(thresholds)
    return Network(
        inputs=inputs,
        outputs=outputs,
        neurons=hidden + last,
        output_nodes=first + np.arange(len(outputs)),
        starts=np.append(0, fanin.cumsum()),
        sources=np.concatenate(sources),
        weights=np.concatenate(values),
        thresholds=threshold,
        initial=(fanin == 0) & (threshold <= 0),
        places=places,
        latency=len(matrices),
        period=1,
    )


def _layers(
    weights: Sequence[ArrayLike], biases: Sequence[ArrayLike]
) -> tuple[list[Numbers], list[Numbers]]:
    try:
        layers = list(zip(weights, biases, strict=True))
    except (TypeError, ValueError):
        layers = []
    if not layers:
        raise Error("give one weight matrix and one bias vector for each layer: [W1, W2], [b1, b2]")
    matrices, offsets = list[Numbers](), list[Numbers]()
    for depth, (given, bias) in enumerate(layers, 1):
        matrix = _numbers(given, f"each weight of layer {depth}")
        offset = _numbers(bias, f"each bias of layer {depth}").ravel()
        shape, matrix = matrix.shape, matrix[:, None] if matrix.ndim == 1 else matrix
        wanted = len(offsets[-1]) if offsets else shape[0] if shape else 1, len(offset)
        if matrix.shape != wanted or not matrix.size:
            raise Error(
                f"layer {depth} has {len(offset):,} bias values, so its weights need the shape "
                f"({wanted[0] if offsets else 'inputs'}, {wanted[1]}), not {shape}; "
                "a matrix has a column for each unit, so transpose one from PyTorch"
            )
        matrices.append(matrix)
        offsets.append(offset)
    return matrices, offsets


def _numbers(values: ArrayLike, what: str) -> Numbers:
    try:  # NumPy would round a list's large integers, were there a float beside them
        array = np.asarray(values, object if isinstance(values, list | tuple) else None)
    except (TypeError, ValueError, RuntimeError) as error:
        raise Error(f"{what} must be a number in a plain array: {error}") from None
    return np.array([exact(value, what) for value in array.flat], object).reshape(array.shape)


def _names(names: Sequence[str] | None, count: int, letter: str, noun: str) -> tuple[str, ...]:
    if names is None:
        return tuple(f"{letter}{i + 1}" for i in range(count))
    if isinstance(names, str) or len(names) != count:
        raise Error(f"the matrices have {counted(count, noun)}, so {noun}s must list as many names")
    return checked_names(names, f"{noun}s")
