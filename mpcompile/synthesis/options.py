"""What the user may ask of a compile."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from types import EllipsisType

from mpcompile.errors import Error

TARGETS = ("gates", "mp", "threshold")
TIMINGS = ("stream", "hold")
GOALS = ("neurons", "latency")
DEFAULT_EFFORT, MAX_EFFORT = 2, 9
DEFAULT_FANIN, DEFAULT_WEIGHT = 16, 255

Progress = Callable[[str, float], None]  # the stage, and the share of it that is done


@dataclass(frozen=True)
class Options:
    target: str = "gates"
    timing: str = "stream"
    optimize: bool = True
    effort: int = DEFAULT_EFFORT
    max_fanin: int | EllipsisType | None = ...  # DEFAULT_FANIN for "threshold"; none for "mp"
    max_weight: int | None = DEFAULT_WEIGHT
    minimize: str = "neurons"
    progress: Progress = lambda stage, share: None

    def __post_init__(self) -> None:
        for name, choices in (("target", TARGETS), ("timing", TIMINGS), ("minimize", GOALS)):
            if (value := getattr(self, name)) not in choices:
                raise Error(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if not isinstance(self.effort, Integral) or not 0 <= self.effort <= MAX_EFFORT:
            raise Error(f"effort must be from 0 to {MAX_EFFORT}, not {self.effort!r}")
        for name, least in (("max_fanin", 2), ("max_weight", 1)):
            value = getattr(self, name)
            if value not in (None, ...) and (not isinstance(value, Integral) or value < least):
                raise Error(f"{name} must be a whole number from {least} up, not {value!r}")
