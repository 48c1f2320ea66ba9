"""What training gives back, whatever the rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mpcompile.display import Displayed
from mpcompile.errors import Error
from mpcompile.learning.data import Data
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import Array, Floats, floats
from mpcompile.model.arrays import Bools
from mpcompile.model.names import counted
from mpcompile.model.network import Network


class Record(dict[str, Any]):
    """A row of results, read as `row["net"]` or `row.net`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"this row has {', '.join(self)}, but no {name}")
        return self[name]


@dataclass(eq=False, repr=False, kw_only=True)
class Run(Displayed):
    """A finished training run. Each family of rules adds its own results."""

    settings: Settings  # with the defaults that the rule chose filled in
    data: Data
    test: Data | None = None
    weights: Any  # a vector for one unit, a row each for several, a matrix a layer for an MLP
    bias: Any = None
    epochs: int = 1
    stop: str = "one-pass"

    @property
    def rule(self) -> str:
        return self.settings.rule

    @property
    def convention(self) -> str:
        return self.settings.book.name

    @property
    def unit_names(self) -> Sequence[str]:
        """A name for each row of the weights."""
        return self.data.output_names

    @property
    def weight_sources(self) -> Sequence[str]:
        """A name for each column of the weights."""
        return self.data.input_names

    @property
    def threshold(self) -> Any:
        """The bias with its sign changed."""
        if isinstance(self.bias, list):
            return [0 - layer for layer in self.bias]
        return None if self.bias is None else 0 - self.bias

    @property
    def history(self) -> Sequence[Record]:
        """The rows of the epoch table."""
        return []

    @property
    def table(self) -> Sequence[Record]:
        return self.history

    @property
    def curves(self) -> dict[str, Floats]:
        """The training error, and any test error, at the start and after each epoch."""
        return {}

    @property
    def measure(self) -> str:
        """What the curves count."""
        return "mean squared error"

    @property
    def network(self) -> Network:
        """What was learned, as McCulloch-Pitts neurons on 0/1 inputs."""
        raise Error(f"the rule {self.rule} learns no threshold units, so it has no network")

    def activations(self, inputs: Array) -> Floats:
        """Return (rows, outputs) before any step function."""
        raise NotImplementedError

    def answers(self, inputs: Array) -> Array:
        """Return (rows, outputs) in the encoding of the targets."""
        values, low = self.activations(inputs), self.data.false_target
        if self.data.codes is not None:
            return self.data.codes[self.data.class_numbers(values)]
        return values if low is None else np.where(values >= (1 + low) / 2, 1, low)

    def predict(self, patterns: Any) -> Any:
        """Answer one pattern or many, in the encoding of the targets.

        A run that learned a Boolean function takes either 0 or -1 for false.
        """
        inputs, lone = self.data.patterns(patterns)
        linear = self.rule == "associator" and self.data.classes is None
        answers = self.activations(inputs) if linear else self.answers(inputs)
        if self.data.false_answer is not None:
            answers = np.where(answers == 1, 1, self.data.false_answer)
        if self.data.classes is not None:
            answers = self.data.classes[self.data.class_numbers(answers)]
        elif self.data.single:
            answers = answers[:, 0]
        return answers[0] if lone else answers

    @property
    def outputs(self) -> Any:
        """The answer to each probe."""
        probe = self.settings.probe
        return None if probe is None else self.predict(self.data.patterns(probe, "the probes")[0])

    def wrong_rows(self, data: Data) -> Bools:
        return ((self.answers(data.inputs) != data.targets) & data.care).any(axis=1)

    @cached_property
    def misclassified(self) -> int | None:
        """How many training rows get a wrong answer; None where the targets are real numbers."""
        return None if self.data.false_target is None else int(self.wrong_rows(self.data).sum())

    @property
    def correct(self) -> bool:
        """Whether every training row is right, or real targets were fitted to the goal."""
        return self.stop == "solved" if self.misclassified is None else not self.misclassified

    @cached_property
    def mse(self) -> float | None:
        return mean_square(self.activations(self.data.inputs), self.data)

    @property
    def test_mse(self) -> float | None:
        return (
            None
            if self.test is None
            else mean_square(self.activations(self.test.inputs), self.test)
        )

    @property
    def test_misclassified(self) -> int | None:
        if self.test is None or self.test.false_target is None:
            return None
        return int(self.wrong_rows(self.test).sum())

    @property
    def reason(self) -> str:
        """Why the run stopped and how well it did, in a sentence."""
        after = f"after {counted(self.epochs, 'epoch')}"
        opening = {
            "one-pass": "one pass",
            "cycle": f"cycle {after} (the weights repeat)",
            "max-epochs": f"out of epochs after {self.epochs:,}",
            "early-stop": f"stopped early {after} (the test error no longer fell)",
        }.get(self.stop, f"{self.stop} {after}")
        scores = [_score(self.misclassified, len(self.data), self.mse)]
        if self.test is not None:
            scores.append(f"test: {_score(self.test_misclassified, len(self.test), self.test_mse)}")
        return f"{opening}: {'; '.join(scores)}"

    @property
    def notes(self) -> list[str]:
        """What the user should know besides, such as what to try next."""
        return []

    def __repr__(self) -> str:
        return f"<Run: {self.rule}, {self.reason}>"


def mean_square(activations: Floats, data: Data) -> float:
    """The mean is taken inside the square, so that it overflows only if it must."""
    with np.errstate(all="ignore"):
        errors = (floats(data.targets) - activations)[data.care]
        total = float(np.square(errors / np.sqrt(errors.size)).sum())
    return np.inf if np.isnan(total) else total


def _score(wrong: int | None, rows: int, mse: float | None) -> str:
    if wrong is None:
        return f"mean squared error {mse:.4g}"
    return f"{wrong:,} of {counted(rows, 'row')} wrong" if wrong else "every row right"
