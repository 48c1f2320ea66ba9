"""The result of training one layer of units."""

from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import Self

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.run import Run, mean_square
from mpcompile.learning.settings import Settings
from mpcompile.learning.units.advice import advice
from mpcompile.learning.units.features import Features
from mpcompile.learning.units.history import History
from mpcompile.learning.units.network import unit_network
from mpcompile.learning.units.rates import largest_stable_rate
from mpcompile.learning.units.rules import FAUSETT_PERCEPTRON
from mpcompile.learning.units.trainer import Trainer
from mpcompile.learning.values import Array, Floats, false_level, floats, fractions
from mpcompile.model.network import Network


@dataclass(eq=False, repr=False, kw_only=True)
class UnitRun(Run):
    """A run of Hebb's rule, the perceptron, ADALINE or the delta rule."""

    features: Features
    trainer: Trainer
    path: list[Array]  # the trainer's own weights at the start and after each epoch

    @classmethod
    def of(
        cls,
        settings: Settings,
        data: Data,
        test: Data | None,
        features: Features,
        trainer: Trainer,
        path: list[Array],
        epochs: int,
        stop: str,
    ) -> Self:
        final = trainer.doubles(path[-1])
        weights, bias = final[:, :-1], final[:, -1] * trainer.constant + 0.0
        if test is not None and test.codes is not None and data.codes is not None:
            test = test.recoded_as(data.codes)
        return cls(
            settings=settings,
            data=data,
            test=test,
            weights=weights[0] if data.single else weights,
            bias=None if settings.bias is None else float(bias[0]) if data.single else bias,
            epochs=epochs,
            stop=stop,
            features=features,
            trainer=trainer,
            path=path,
        )

    @cached_property
    def exact_weights(self) -> Array:
        """(units, inputs + 1) as fractions, with the bias last."""
        weights = self.trainer.exact(self.path[-1])
        weights[:, -1] *= self.trainer.constant
        return weights

    @cached_property
    def trajectory(self) -> Floats:
        """(epochs + 1, units, inputs + 1): the weights from the start on, with the bias last."""
        weights = np.array([self.trainer.doubles(weights) for weights in self.path])
        weights[..., -1] *= self.trainer.constant
        return weights

    @property
    def weight_sources(self) -> tuple[str, ...]:
        return self.features.names

    @property
    def has_dead_zone(self) -> bool:
        """Whether a unit answers 0 from -dead_zone to dead_zone, even where that is only 0."""
        return self.trainer.rule == FAUSETT_PERCEPTRON

    def activations(self, inputs: Array) -> Floats:
        if self.rule == "perceptron":
            return floats(self._steps(inputs))
        return self.squashed(self._nets(self.features(inputs)))

    def answers(self, inputs: Array) -> Array:
        if self.data.false_target is None:
            return self.activations(inputs)
        steps = self._steps(inputs)
        if self.data.codes is None:
            return steps
        # Where the units spell no class's code, the net inputs pick the nearest.
        lean = np.tanh(self._nets(self.features(inputs))) / (4 * steps.shape[1])
        return self.data.codes[self.data.class_numbers(steps + lean)]

    def _nets(self, features: Array) -> Floats:
        return net_inputs(features, self.trainer.doubles(self.path[-1]), self.trainer.constant)

    def squashed(self, nets: Floats) -> Floats:
        return (1 + np.tanh(nets / 2)) / 2 if self.rule == "delta-sigmoid" else nets

    def _steps(self, inputs: Array) -> Array:
        """Decide in doubles, but exactly where a net input is within rounding of the edge."""
        features, edge = self.features(inputs), self.settings.dead_zone
        nets = self._nets(features)
        steps = self._decide(nets, float(edge))
        if self.settings.exact or false_level(inputs) is not None:
            sizes = np.abs(self.trainer.doubles(self.path[-1]))
            doubt = 1e-12 * net_inputs(np.abs(features), sizes, 1) + 1e-300
            rows = np.flatnonzero(~(np.abs(np.abs(nets) - float(edge)) > doubt).all(axis=1))
            if len(rows):
                scale = lcm(*(weight.denominator for weight in self.exact_weights.flat))
                whole = fractions(self.exact_weights * scale)
                nets = fractions(features[rows]) @ whole[:, :-1].T + whole[:, -1]
                steps[rows] = self._decide(nets, edge * scale)
        return steps

    def _decide(self, nets: Array, edge: object) -> Array:
        if self.has_dead_zone:
            return (nets > edge).astype(int) - (-nets > edge)
        return np.where(nets >= 0, 1, self.trainer.low)

    @cached_property
    def history(self) -> History:
        return History(self)

    @cached_property
    def curves(self) -> dict[str, Floats]:
        """Rows wrong for Hebb and the perceptron; the mean squared error for the delta rules."""
        sets = {"training": self.data, "test": self.test}
        return {name: self._curve(data) for name, data in sets.items() if data is not None}

    @property
    def measure(self) -> str:
        counts = self.rule in ("hebb", "perceptron") and self.data.false_target is not None
        return "rows wrong" if counts else super().measure

    def _curve(self, data: Data) -> Floats:
        features, edge = floats(self.features(data.inputs)), float(self.settings.dead_zone)
        errors = []
        for weights in self.trajectory:
            nets = net_inputs(features, weights, 1)
            if self.measure == "rows wrong":
                steps = self._decide(nets.round(12), edge)
                errors.append(((steps != data.targets) & data.care).any(axis=1).sum())
            else:
                errors.append(mean_square(self.squashed(nets), data))
        return floats(errors)

    @cached_property
    def stable_rate(self) -> float | None:
        """For ADALINE, the rate above which the weights grow without bound on this data."""
        if self.rule != "adaline":
            return None
        trainer = self.trainer
        limit = largest_stable_rate(trainer.data.inputs, trainer.constant, trainer.batch)
        return limit / self.settings.book.adaline_gain

    @property
    def reason(self) -> str:
        limit = (
            f"; the largest stable rate is {self.stable_rate:.4g}"
            if self.stop == "diverged" and self.stable_rate
            else ""
        )
        return super().reason + limit

    @property
    def notes(self) -> list[str]:
        return advice(self)

    @cached_property
    def network(self) -> Network:
        return unit_network(self)


def net_inputs(features: Array, weights: Floats, constant: int) -> Floats:
    with np.errstate(all="ignore"):
        return floats(features) @ weights[:, :-1].T + weights[:, -1] * constant
