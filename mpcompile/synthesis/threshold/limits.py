"""What a neuron may look like."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mpcompile.synthesis.options import Options
from mpcompile.synthesis.threshold.kernel.wiring import obeys


class Limits(NamedTuple):
    fanin: float
    weight: float
    strict: bool  # McCulloch and Pitts' rules hold

    @classmethod
    def of(cls, options: Options) -> "Limits":
        fanin, weight = options.max_fanin or math.inf, options.max_weight or math.inf
        return cls(fanin, weight, options.target == "mp")

    def allow(self, weights: Sequence[int], threshold: int) -> bool:
        return (
            sum(map(bool, weights)) <= self.fanin
            and max(map(abs, weights), default=0) <= self.weight
            and (not self.strict or obeys(np.array(weights), threshold))
        )
