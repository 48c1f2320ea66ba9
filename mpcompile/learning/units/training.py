"""Training one layer of units: the defaults, the starting weights, and when to stop."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from hashlib import blake2b
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.classes import codings
from mpcompile.learning.data import Data
from mpcompile.learning.loop import iterate
from mpcompile.learning.run import mean_square
from mpcompile.learning.settings import Settings, is_unset
from mpcompile.learning.units.features import Features
from mpcompile.learning.units.rates import curvature, round_down, squared_lengths
from mpcompile.learning.units.rules import HEBB
from mpcompile.learning.units.run import UnitRun, net_inputs
from mpcompile.learning.units.trainer import Trainer
from mpcompile.learning.values import EXERCISE_CELLS, Array, floats, fractions, numeric
from mpcompile.model.names import counted, listed
from mpcompile.synthesis.options import Progress

FEWEST_EPOCHS, MOST_EPOCHS = 200, 20_000  # the default limit, between which work decides
PLAIN_BUDGET, COMPILED_BUDGET = 4_096_000, 500_000_000


def train_units(data: Data, test: Data | None, settings: Settings, progress: Progress) -> UnitRun:
    """Where the rate or the class codes are ours to choose, keep the first that works."""
    if settings.rule == "perceptron" and not settings.convention and data.false_target == 0:
        settings = replace(settings, convention="hagan")  # Fausett's learns nothing from a 0
    if settings.rule == "associator":  # Hebb's rule without a bias sums the outer products
        settings = replace(settings, bias=None)
    if settings.dead_zone and settings.book.name != "fausett":
        raise Error("only Fausett's perceptron has a dead zone; use that convention, or none")
    if settings.exact and settings.rule == "delta-sigmoid":
        raise Error("a sigmoid cannot be computed exactly; leave exact out")
    features = Features(data, settings)
    inputs = features(data.inputs)
    start = _start(features.names, len(data.output_names), settings)
    failures = []
    for coded in codings(data):
        for chosen in _choices(inputs, start.size * len(data), settings):
            trainer = Trainer(replace(coded, inputs=inputs), chosen, start)
            path = [trainer.start]
            with trainer.precision(), np.errstate(all="ignore"):
                epochs, stop = iterate(
                    _epochs(trainer, chosen, path), chosen.max_epochs or 1, progress
                )
            run = UnitRun.of(chosen, coded, test, features, trainer, path, epochs, stop)
            if (
                stop == "solved"
                or (chosen.rate == settings.rate and data.codes is None)
                or run.correct
            ):
                return run
            failures.append(run)
    by_error = settings.rule == "adaline"
    return min(failures, key=lambda run: (run.mse if by_error else run.misclassified) or 0)


def _epochs(trainer: Trainer, settings: Settings, path: list[Array]) -> Iterator[str | None]:
    """Add each epoch's weights to `path`, and yield the first reason to stop that holds."""
    seen = {_key(path[0])}
    while True:
        before = path[-1]
        after, wrong = trainer.epoch(before)
        largest = np.abs(after).max()
        if not largest < 1e300:
            path.append(before)
            yield "diverged"
        path.append(after)
        if trainer.rule == HEBB:
            yield "one-pass"
        elif settings.rule == "perceptron" and not wrong:
            yield "solved"
        elif settings.tolerance is not None and _moved(before, after) <= settings.tolerance:
            yield "converged"
        elif largest > 1e90 and settings.rule == "adaline" and _overflows(trainer, after):
            yield "diverged"
        else:
            yield "cycle" if (key := _key(after)) in seen else None
            seen.add(key)


def _key(weights: Array) -> bytes:
    """Equal weights give equal digests, which are small however long the weights grow."""
    if weights.dtype != object:
        return blake2b((weights + 0.0).tobytes(), digest_size=16).digest()
    plain = [(w + 0).normalize() if isinstance(w, Decimal) else w for w in weights.flat]
    return blake2b(repr(plain).encode(), digest_size=16).digest()


def _moved(before: Array, after: Array) -> Any:
    if type(before.flat[0]) is not type(after.flat[0]):  # fractions have just become decimals
        before, after = floats(before), floats(after)
    return np.abs(after - before).max()


def _overflows(trainer: Trainer, weights: Array) -> bool:
    nets = net_inputs(trainer.data.inputs, trainer.doubles(weights), trainer.constant)
    return mean_square(nets, trainer.data) * int(trainer.data.care.sum()) == np.inf


def _choices(inputs: Array, cells: int, settings: Settings) -> Iterator[Settings]:
    """Yield the settings to try, with every default filled in."""
    small = cells <= EXERCISE_CELLS
    exact = small and settings.rule != "delta-sigmoid" if settings.exact is None else settings.exact
    budget = (PLAIN_BUDGET if small or exact else COMPILED_BUDGET) // cells
    limit = settings.max_epochs or min(MOST_EPOCHS, max(FEWEST_EPOCHS, budget))
    settings = replace(settings, exact=exact, max_epochs=limit)
    if settings.rule in ("hebb", "associator", "perceptron"):
        yield replace(settings, rate=settings.rate or 1)
        return
    for rate, batch in _rates(inputs, small, settings):
        # The change in an epoch is the slope times this, so the default asks for a flat slope.
        reach = min(1, rate * (1 if batch else len(inputs)))
        usual = round_down(float(reach) / (10_000 if settings.rule == "adaline" else 1000))
        tolerance = usual if settings.tolerance is None else settings.tolerance
        yield replace(settings, rate=rate, batch=batch, tolerance=tolerance)


def _rates(inputs: Array, small: bool, settings: Settings) -> Iterator[tuple[Any, bool]]:
    """Yield stable rates, and whether each is for a batch. The calmer end nearer least squares."""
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


def _start(names: tuple[str, ...], units: int, settings: Settings) -> Array:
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
