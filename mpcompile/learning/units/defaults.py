"""Where one layer starts, and the settings that the user left open."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.data import Data
from mpcompile.learning.settings import Settings, is_unset
from mpcompile.learning.units.rates import curvature, round_down, squared_lengths
from mpcompile.learning.values import EXERCISE_CELLS, HAND_ROWS, Array, fractions, numeric
from mpcompile.model.names import counted, listed

FEWEST_EPOCHS, MOST_EPOCHS = 200, 20_000  # the default limit, between which work decides
PLAIN_BUDGET, COMPILED_BUDGET = 4_096_000, 500_000_000


def choices(data: Data, weights: int, settings: Settings) -> Iterator[Settings]:
    """Yield the settings to try, with every default filled in."""
    cells = len(data) * weights
    small, exact = cells <= EXERCISE_CELLS, settings.exact
    if exact is None:
        by_hand = len(data) <= HAND_ROWS or data.false_input is not None or bool(settings.rate)
        exact = small and by_hand and settings.rule != "delta-sigmoid"
    if settings.tolerance is None and settings.rate and settings.max_epochs:
        settings = settings.filled(tolerance=0)  # an exercise that asks for so many epochs
    budget = (PLAIN_BUDGET if small or exact else COMPILED_BUDGET) // cells
    limit = settings.max_epochs or min(MOST_EPOCHS, max(FEWEST_EPOCHS, budget))
    settings = settings.filled(exact=exact, max_epochs=limit)
    if settings.rule in ("hebb", "associator", "perceptron"):
        yield settings.filled(rate=settings.rate or 1, tolerance=None)
        return
    for rate, batch in _rates(data.inputs, small, settings):
        # The change in an epoch is the slope times this, so the default asks for a flat slope.
        reach = min(1, rate * (1 if batch else len(data)))
        usual = round_down(float(reach) / (10_000 if settings.rule == "adaline" else 1000))
        tolerance = usual if settings.tolerance is None else settings.tolerance
        yield settings.filled(rate=rate, batch=batch, tolerance=tolerance)


def _rates(inputs: Array, small: bool, settings: Settings) -> Iterator[tuple[Any, bool]]:
    """Yield stable rates, and whether each is for a batch. Calmer ones end nearer least squares."""
    if settings.rate:
        yield settings.rate, bool(settings.batch)
        return
    constant, linear = int(settings.bias is not None), settings.rule == "adaline"
    gain = settings.book.adaline_gain if linear else Fraction(1, 16)  # a sigmoid's slope, squared
    if not settings.batch:
        lengths = squared_lengths(inputs, constant)
        for share in ((0.3, 0.03) if small else (0.03,)) if linear else (0.5,):
            yield round_down(min(share / lengths.mean(), 1 / lengths.max()) / gain), False
    if settings.batch or (settings.batch is None and small and linear):
        yield round_down(1 / curvature(inputs, constant) / gain), True


def start_weights(names: tuple[str, ...], units: int, settings: Settings) -> Array:
    """Return (units, inputs + 1), with the bias or threshold last as the convention has it."""
    start = np.zeros((units, len(names) + 1), object)
    weights = fractions(numeric(settings.weights, "the weights"))
    if weights.shape not in ((), (len(names),), (units, len(names))):
        each = f" for each of {units} units" if units > 1 else ""
        raise Error(
            f"the inputs ({listed(names)}) need {counted(len(names), 'weight')}{each}, "
            f"not {' x '.join(map(str, weights.shape))}; the bias or threshold is set apart"
        )
    start[:, :-1] = weights
    if settings.bias is None and not is_unset(settings.threshold):
        raise Error("with no bias there is no threshold either; leave one of them out")
    if not is_unset(settings.bias) and not is_unset(settings.threshold):
        raise Error("give a bias or a threshold, not both: one is the other with its sign changed")
    for name, given, sign in (("bias", settings.bias, 1), ("threshold", settings.threshold, -1)):
        if given is not None:
            offsets = fractions(numeric(given, f"the {name}"))
            if offsets.shape not in ((), (1,), (units,)):
                raise Error(f"give one {name} for each unit: {units}, not {offsets.size}")
            start[:, -1] += offsets * sign * settings.book.constant
    return start
