"""Training one layer of units: the attempts, and when each stops."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from hashlib import blake2b
from itertools import product
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.classes import codings
from mpcompile.learning.data import Data
from mpcompile.learning.loop import iterate
from mpcompile.learning.run import mean_square
from mpcompile.learning.settings import Settings
from mpcompile.learning.units.defaults import choices, start_weights
from mpcompile.learning.units.features import Features
from mpcompile.learning.units.rules import HEBB
from mpcompile.learning.units.run import UnitRun, net_inputs
from mpcompile.learning.units.trainer import Trainer
from mpcompile.learning.values import Array, floats
from mpcompile.synthesis.options import Progress


def train_units(data: Data, test: Data | None, settings: Settings, progress: Progress) -> UnitRun:
    """Where the rate or the class codes are ours to choose, keep the first that works."""
    if settings.rule == "perceptron" and not settings.convention and data.false_target == 0:
        settings = settings.filled(convention="hagan")  # Fausett's learns nothing from a 0
    if settings.rule == "associator":  # Hebb's rule without a bias sums the outer products
        settings = settings.filled(bias=None)
    if settings.dead_zone and settings.book.name != "fausett":
        raise Error("only Fausett's perceptron has a dead zone; use that convention, or none")
    if settings.exact and settings.rule == "delta-sigmoid":
        raise Error("a sigmoid cannot be computed exactly; leave exact out")
    features = Features(data, settings)
    inputs = features(data.inputs)
    start = start_weights(features.names, len(data.output_names), settings)
    options = list(choices(replace(data, inputs=inputs), start.size, settings))
    attempts, failures = list(product(codings(data), options)), []
    for coded, chosen in attempts:
        trainer = Trainer(replace(coded, inputs=inputs), chosen, start)
        path, limit = [trainer.start], chosen.max_epochs or 1
        with trainer.precision(), np.errstate(all="ignore"):
            epochs, stop = iterate(_epochs(trainer, chosen, path), limit, progress)
        run = UnitRun.of(chosen, coded, test, features, trainer, path, epochs, stop)
        if len(attempts) == 1 or run.correct:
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
