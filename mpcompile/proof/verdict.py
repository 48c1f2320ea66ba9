"""What `verify` answers."""

from dataclasses import asdict, dataclass
from typing import Any

from mpcompile.display import Displayed


@dataclass(frozen=True, repr=False)
class Verdict(Displayed):
    """`equal` is True if proved, False if `counterexample` disproves it, and None if undecided.

    A counterexample maps each input to a bit or, where timing or memory matters, to a list with
    a bit for each pattern. As a condition, a verdict is true only if `equal` is.
    """

    equal: bool | None
    summary: str
    counterexample: dict[str, Any] | None = None
    explanation: tuple[str, ...] = ()  # the counterexample, replayed
    wrong_rows: int | None = None  # of the truth table, where every row was tried
    depth: int = 0  # no sequence of this many patterns, or fewer, tells the two apart
    timing: tuple[str, ...] = ()  # what is amiss with a hand-made network's timing
    rules: tuple[str, ...] = ()  # where it breaks McCulloch and Pitts' rules
    notes: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __bool__(self) -> bool:
        return self.equal is True

    def __str__(self) -> str:
        remarks = {"  ": self.explanation, "timing: ": self.timing, "rules: ": self.rules}
        lines = [label + line for label, lines in remarks.items() for line in lines]
        return "\n".join([self.summary, *lines, *(f"note: {note}" for note in self.notes)])

    def __repr__(self) -> str:
        return f"<Verdict: {self.summary}>"
