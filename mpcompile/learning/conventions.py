"""Where the three textbooks differ."""

from typing import NamedTuple

from mpcompile.proof.hand_set import ENCODINGS as ENCODINGS


class Convention(NamedTuple):
    name: str
    encoding: str
    order: str  # "down" from all true, or "up" from all false
    constant: int  # the input whose weight is the bias (1) or the threshold (-1)
    adaline_gain: int  # Hagan keeps the 2 from the derivative of the squared error

    @property
    def offset(self) -> str:
        """What this book calls the weight on the constant input."""
        return "bias" if self.constant == 1 else "threshold"


FAUSETT = Convention("fausett", "bipolar", "down", constant=1, adaline_gain=1)
HAGAN = Convention("hagan", "bipolar", "down", constant=1, adaline_gain=2)
GURNEY = Convention("gurney", "binary", "up", constant=-1, adaline_gain=1)
CONVENTIONS = {convention.name: convention for convention in (FAUSETT, HAGAN, GURNEY)}
