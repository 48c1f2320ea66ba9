"""The compiled network beside every learning rule, on one function and in one encoding."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from mpcompile.display import Displayed
from mpcompile.learning.contest import Contest, Row
from mpcompile.model.names import counted
from mpcompile.model.network import Network
from mpcompile.model.table import TruthTable
from mpcompile.proof.certificate import Certificate


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Displayed):
    """One contest for each output. `comparison["perceptron"]` is that row, for the first output."""

    title: str
    table: TruthTable
    network: Network  # as compiled
    encoding: str
    contests: Sequence[Contest]

    @property
    def rows(self) -> list[Row]:
        return [row for contest in self.contests for row in contest.rows]

    @property
    def separable(self) -> bool:
        """Whether one neuron for each output is enough."""
        return self.certificate is None

    @property
    def certificate(self) -> Certificate | None:
        """Why one neuron is not enough, for the first output where it is not."""
        return next(filter(None, (c.separation.certificate for c in self.contests)), None)

    @property
    def weights(self) -> tuple[int, ...] | None:
        """The smallest integer weights for the first output."""
        return self.contests[0].separation.weights

    @property
    def threshold(self) -> int | None:
        return self.contests[0].separation.threshold

    def __getitem__(self, method: str) -> Row:
        return {row.method: row for row in self.contests[0].rows}[method]

    def as_json(self) -> dict[str, Any]:
        return {
            "inputs": self.table.inputs,
            "encoding": self.encoding,
            "separable": self.separable,
            "outputs": {contest.output: contest.as_json() for contest in self.contests},
        }

    def __str__(self) -> str:
        return resolve_name("mpcompile.views.comparison:write_comparison")(self).rstrip("\n")

    def __repr__(self) -> str:
        right = f"{sum(row.correct for row in self.rows)} of {counted(len(self.rows), 'method')}"
        kind = "separable" if self.separable else "not separable"
        return f"<Comparison: {self.title} is {kind}; {right} right>"
