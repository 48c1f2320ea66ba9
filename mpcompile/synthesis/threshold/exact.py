"""The fewest neurons for one function of up to four inputs, by trying all small weights.

Under any weights, the rows that must fire and those that must not may overlap in a band of sums.
One more neuron can settle the band, and what it does elsewhere is free: the same problem again,
with fewer rows. Chains of three such neurons reach the minimum for every function of this size.
"""

from functools import cache

import numpy as np

from mpcompile.model.arrays import Bools, Ints
from mpcompile.model.circuit import Circuit
from mpcompile.model.table import all_patterns
from mpcompile.simulation.circuits import tabulate
from mpcompile.synthesis.draft import Draft, Unit
from mpcompile.synthesis.threshold.limits import Limits

MAX_INPUTS = 4
_HEAVIEST = 4
_BANDS_TRIED = 40


def exact_drafts(circuit: Circuit, limits: Limits) -> list[Draft]:
    """Return the smallest network, if `circuit` is small enough to find it."""
    if len(circuit.outputs) > 1 or len(circuit.inputs) > MAX_INPUTS or limits.strict:
        return []
    if not circuit.inputs:
        return []
    table = tabulate(circuit)
    draft = fewest_neurons(len(table.inputs), table.values[:, 0] == 1, table.care[:, 0], limits)
    return [draft] if draft else []


def fewest_neurons(inputs: int, fires: Bools, care: Bools, limits: Limits) -> Draft | None:
    """Return the shortest chain that is within the limits, if there is one of three or fewer."""
    search = _Search(inputs, fires, limits)
    for length in (1, 2, 3):
        if units := search.chain(care, length):
            return Draft(inputs, units, [inputs + length])
    return None


@cache
def _all_weights(inputs: int) -> tuple[Ints, Ints]:
    """Every vector of small weights, lightest first, and its sum on each row."""
    weights = np.indices((2 * _HEAVIEST + 1,) * inputs).reshape(inputs, -1).T - _HEAVIEST
    weights = weights[np.lexsort((-weights.sum(axis=1), np.abs(weights).sum(axis=1)))]
    return weights, (all_patterns(inputs) @ weights.T).astype(np.int8)


class _Search:
    def __init__(self, inputs: int, fires: Bools, limits: Limits) -> None:
        weights, sums = _all_weights(inputs)
        allowed = (np.abs(weights).max(axis=1) <= limits.weight) & (
            np.count_nonzero(weights, axis=1) <= limits.fanin
        )
        self.weights, self.sums = weights[allowed], sums[:, allowed]
        self.fires, self.limits = fires, limits
        self.row_bits = 1 << np.arange(len(fires))
        # The sets of rows that some one neuron gets wrong.
        tables = [self.row_bits @ ((self.sums >= t) != fires[:, None]) for t in range(-7, 9)]
        self.mistakes = np.unique(tables).astype(np.uint16)

    def chain(self, care: Bools, length: int) -> list[Unit] | None:
        reach = _HEAVIEST * MAX_INPUTS
        lowest_on = self.sums[care & self.fires].min(axis=0, initial=reach + 1)
        threshold = self.sums[care & ~self.fires].max(axis=0, initial=-reach) + 1
        help_needed = threshold - lowest_on
        if length == 1:
            fitting = np.flatnonzero(help_needed <= 0)
            return [self._unit(fitting[0], threshold)] if len(fitting) else None
        bands = care[:, None] & (self.sums >= lowest_on) & (self.sums < threshold)
        room = np.count_nonzero(self.weights, axis=1) < self.limits.fanin
        usable = np.flatnonzero(room & (help_needed > 0) & (help_needed <= self.limits.weight))
        rows, first = np.unique(self.row_bits @ bands[:, usable], return_index=True)
        if length == 2:
            first = first[((rows.astype(np.uint16)[:, None] & self.mistakes) == 0).any(axis=1)]
        else:
            first = first[np.argsort(np.bitwise_count(rows), kind="stable")][:_BANDS_TRIED]
        for choice in usable[np.sort(first) if length == 2 else first]:
            if units := self.chain(bands[:, choice], length - 1):
                sources, weights, own = self._unit(choice, threshold)
                helper = self.weights.shape[1] + length - 1
                return [*units, Unit((*sources, helper), (*weights, int(help_needed[choice])), own)]
        return None

    def _unit(self, choice: int, thresholds: Ints) -> Unit:
        read = np.flatnonzero(self.weights[choice])
        weights = self.weights[choice, read].tolist()
        return Unit(tuple((read + 1).tolist()), tuple(weights), int(thresholds[choice]))
