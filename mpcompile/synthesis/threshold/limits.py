"""What a neuron may look like."""

import math
from collections.abc import Sequence
from types import EllipsisType
from typing import NamedTuple

import numpy as np

from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.options import DEFAULT_FANIN, Options
from mpcompile.synthesis.threshold.kernel.wiring import obeys


class Limits(NamedTuple):
    fanin: float
    weight: float
    strict: bool  # McCulloch and Pitts' rules hold

    @classmethod
    def of(cls, options: Options) -> "Limits":
        strict, fanin = options.target == "mp", options.max_fanin
        if isinstance(fanin, EllipsisType):
            fanin = None if strict else DEFAULT_FANIN
        return cls(fanin or math.inf, options.max_weight or math.inf, strict)

    def admit(self, draft: Draft) -> bool:
        return all(self.allow(unit.weights, unit.threshold) for unit in draft.units)

    def allow(self, weights: Sequence[int], threshold: int) -> bool:
        return (
            sum(map(bool, weights)) <= self.fanin
            and max(map(abs, weights), default=0) <= self.weight
            and (not self.strict or obeys(np.array(weights), threshold))
        )
