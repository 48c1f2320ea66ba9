"""Every method's attempt at one output, measured alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import acos, degrees, lcm
from typing import Any, NamedTuple

import numpy as np

from mpcompile.learning.run import Run
from mpcompile.learning.training import learn
from mpcompile.model.arrays import Bools
from mpcompile.model.network import Network
from mpcompile.model.numbers import Exact
from mpcompile.model.table import TruthTable
from mpcompile.proof.hand_set import HandSet
from mpcompile.proof.separation import Separation, encoded, separate, weights_for
from mpcompile.synthesis.options import Progress

RULES = ("hebb", "perceptron", "adaline", "mlp")
_FARTHEST = Fraction(-(10**300))  # so that a margin fits a double
COMPILED, BEST, OWN = "compiled", "best hand-set", "yours"


@dataclass(frozen=True, eq=False)
class Row:
    """One method's result. A single neuron fires when  weights . inputs >= threshold."""

    method: str
    neurons: int
    wrong: tuple[str, ...] = ()  # the patterns that it gets wrong, such as "01"
    weights: tuple[Exact, ...] | None = None
    threshold: Exact | None = None
    margin: float | None = None  # from its plane to the nearest row; below 0 if one is wrong
    angle: float | None = None  # in degrees, from the weights of the best hand-set neuron
    run: Run | None = None

    @property
    def correct(self) -> bool:
        return not self.wrong

    @property
    def epochs(self) -> int | None:
        return self.run.epochs if self.run else None

    @property
    def stop(self) -> str | None:
        return self.run.stop if self.run else None

    def as_json(self) -> dict[str, Any]:
        names = "method neurons weights threshold epochs stop correct wrong margin angle"
        return {name: getattr(self, name) for name in names.split()}


class Entries(NamedTuple):
    """What the user brings to each contest."""

    false: int
    own: HandSet | None
    threshold: Exact | None  # for the exercise: which weights work with it?
    settings: dict[str, dict[str, Any]]  # by rule


class Contest:
    def __init__(
        self, table: TruthTable, net: Network, entries: Entries, progress: Progress
    ) -> None:
        """`table` has one output, and `net` is proved to compute it."""
        care = table.care[:, 0]
        self.output, self.inputs, self.false = table.outputs[0], table.inputs, entries.false
        self.patterns, self.fires = table.patterns[care], table.values[care, 0] == 1
        self.labels = np.array([row.tobytes().decode() for row in self.patterns + ord("0")])
        self.points = encoded(self.patterns, self.false)
        self.separation: Separation = separate(self.patterns, self.fires, self.false)
        self.asked = entries.threshold
        self.answer = None
        if self.asked is not None and self.separation.weights is not None:
            self.answer = weights_for(self.points, self.fires, self.asked)
        self.rows = [self._compiled(net)]
        if self.separation.weights is not None:
            self.rows.append(self._single(BEST, self._centred(self.separation.weights)))
        for done, rule in enumerate(RULES):
            progress(f"training {self.output} by {rule}", done / len(RULES))
            self.rows.append(self._learned(learn(table, rule, **entries.settings[rule])))
        if entries.own:
            self.rows.append(self._single(OWN, entries.own))

    def as_json(self) -> dict[str, Any]:
        weights, threshold, _, certificate = self.separation
        exercise = {"threshold": self.asked, "weights": self.answer}
        return {
            "separable": certificate is None,
            "weights": weights,
            "threshold": threshold,
            "certificate": certificate and certificate.as_json(),
            "exercise": None if self.asked is None else exercise,
            "rows": [row.as_json() for row in self.rows],
        }

    def _compiled(self, net: Network) -> Row:
        if net.neuron_count > 1:
            return Row(COMPILED, net.neuron_count)
        ((sources, weights, threshold),) = net.rows()
        by_node = dict(zip(sources, weights, strict=True))
        bias, *on_inputs = (by_node.get(node, 0) for node in range(net.first_neuron))
        return self._single(COMPILED, HandSet(tuple(on_inputs), threshold, bias))

    def _centred(self, weights: tuple[int, ...]) -> HandSet:
        """Put the threshold halfway between the two kinds of row."""
        sums = self.points @ np.array(weights, np.int64)
        if self.fires.all() or not self.fires.any():
            return HandSet(weights, int(not self.fires.any()), false=self.false)
        middle = Fraction(int(sums[self.fires].min() + sums[~self.fires].max()), 2)
        return HandSet(weights, middle, false=self.false)

    def _learned(self, run: Any) -> Row:
        false = run.data.false_input
        if run.rule == "mlp":
            fired = run.answers(encoded(self.patterns, false))[:, 0] == 1
            return Row(run.rule, sum(map(len, run.bias)), self._wrong(fired), run=run)
        *weights, bias = run.exact_weights[0]
        return self._single(run.rule, HandSet(tuple(weights), 0, bias, false), run)

    def _single(self, method: str, neuron: HandSet, run: Run | None = None) -> Row:
        neuron = neuron.recoded(self.false)
        numbers = (*neuron.weights, neuron.threshold)
        scale = lcm(*(number.denominator for number in numbers))
        whole = np.array([int(number * scale) for number in numbers], object)
        nets = self.points @ whole[:-1] - whole[-1]
        margin = angle = None
        if size := max(abs(whole[:-1]), default=0):
            direction = (whole[:-1] / size).astype(float)
            nearest = Fraction(np.where(self.fires, nets, -nets).min(), size)
            margin = float(max(nearest, _FARTHEST)) / float(np.linalg.norm(direction))
            angle = _angle(direction, self.separation.weights or ())
        wrong = self._wrong(nets >= 0)
        return Row(method, 1, wrong, neuron.weights, neuron.threshold, margin, angle, run)

    def _wrong(self, fired: Bools) -> tuple[str, ...]:
        return tuple(self.labels[fired != self.fires].tolist())


def _angle(a: Any, b: Sequence[int]) -> float | None:
    if not any(b):
        return None
    cosine = np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)
    return round(degrees(acos(np.clip(cosine, -1, 1))), 5)
