"""What the Hopfield and Hamming networks share: letting a probe settle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import Any

from mpcompile.learning.loop import iterate
from mpcompile.learning.run import Record, Run
from mpcompile.learning.values import Array, floats, fractions
from mpcompile.model.names import counted

STEPS_SHOWN = 10  # of a recall, before its last

# Exact values, as whole numbers over one denominator: no step then needs a common divisor.
State = tuple[Array, int]


@dataclass(eq=False, repr=False, kw_only=True)
class MemoryRun(Run):
    step_limit: int

    def settle(self, probe: Array) -> Record:
        """Recall from one probe."""
        raise NotImplementedError

    def follow(self, states: Iterator[State]) -> tuple[State, Record]:
        """Take steps until one changes nothing; `states` yields the start first."""
        recent = [next(states)]
        path = {0: doubles(recent[0])}

        def steps() -> Iterator[str | None]:
            for step, (values, scale) in enumerate(states, 1):
                before, smaller = recent.pop()
                recent.append((values, scale))
                if step <= STEPS_SHOWN:
                    path[step] = doubles(recent[0])
                yield "converged" if (values == before * (scale // smaller)).all() else None

        count, stop = iterate(steps(), self.step_limit)
        path[count] = doubles(recent[0])
        return recent[0], Record(state=path[count], steps=count, stop=stop, path=path)

    @cached_property
    def recall(self) -> list[Record]:
        """For each probe: its `state`, `steps`, `stop` and `winner`."""
        if self.settings.probe is None:
            return []
        return [
            self.settle(row) for row in self.data.patterns(self.settings.probe, "the probes")[0]
        ]

    @cached_property
    def labels(self) -> list[str]:
        """A name for each stored pattern."""
        if self.data.classes is None:
            return [f"pattern {i + 1}" for i in range(len(self.data))]
        return list(map(str, self.data.classes[self.data.class_numbers(self.data.targets)]))

    def outcome(self, recall: Record) -> str:
        """How a recall ended, in words."""
        if recall.winner is not None:
            return self.labels[recall.winner]
        return "no stored pattern" if recall.stop == "converged" else "still changing"

    @property
    def history(self) -> list[Record]:
        """For each probe, the state at its first steps and at its last."""
        return [
            Record(probe=number, step=step, state=state)
            for number, recall in enumerate(self.recall, 1)
            for step, state in recall.path.items()
        ]

    @cached_property
    def misclassified(self) -> int:
        """How many stored patterns, given as probes, do not recall themselves."""
        rows = self.data.inputs
        winners = [self.settle(row).winner for row in rows]
        return sum(
            w is None or bool((rows[w] != row).any()) for w, row in zip(winners, rows, strict=True)
        )

    @property
    def mse(self) -> None:
        return None

    @property
    def reason(self) -> str:
        lost = f"{self.misclassified:,} not" if self.misclassified else "each"
        return f"one pass: {counted(len(self.data), 'pattern')} stored, {lost} recalled from itself"

    def predict(self, patterns: Any) -> Any:
        """Return the state in which each probe ends."""
        probes, lone = self.data.patterns(patterns)
        states = floats([self.settle(probe).state for probe in probes])
        return states[0] if lone else states


def whole(values: Array) -> State:
    """Return `values` as whole numbers over one denominator."""
    numbers = fractions(values)
    scale = lcm(*(number.denominator for number in numbers.flat))
    return fractions(numbers * scale), scale


def doubles(state: State) -> list[float]:
    values, scale = state
    return [value / scale + 0.0 for value in values.tolist()]
