"""Learned weights as McCulloch-Pitts neurons that fire on just the same 0/1 inputs."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, lcm

import numpy as np

from mpcompile.model.names import fresh_name
from mpcompile.model.numbers import Exact, decimal_places
from mpcompile.model.wiring import Neuron

MAX_CHECKED = 16  # inputs of a neuron whose weights are shortened, and checked on every row
SHORT = 6  # decimal places that are kept as they are


def neuron(
    name: str, sources: Sequence[str], weights: Sequence[Exact], edge: Exact, strict: bool = False
) -> Neuron:
    """Return a neuron that fires when its sum reaches `edge`, or passes it if `strict`.

    Long weights are rounded as far as leaves every row's answer unchanged. Weights that no
    decimal writes, such as thirds, are otherwise multiplied up.
    """
    scale = lcm(*(number.denominator for number in [*weights, edge]))
    places = decimal_places(scale)
    unit = scale if places is None else 10**places
    whole, least = [int(weight * unit) for weight in weights], int(edge * unit) + strict
    if places is None and scale <= 10**SHORT:
        unit = 1
    elif (places is None or places > SHORT) and len(whole) <= MAX_CHECKED:
        whole, least, unit = _shortened(whole, least, unit)
    if decimal_places(unit) is None:
        unit = 1
    terms = [(source, Fraction(w, unit)) for source, w in zip(sources, whole, strict=True) if w]
    return Neuron(name, terms, Fraction(least, unit))


def _shortened(whole: list[int], least: int, unit: int) -> tuple[list[int], int, int]:
    fires = _sums(whole) >= least
    size = max(map(abs, [*whole, least, 1]))
    magnitude = floor((size.bit_length() - unit.bit_length()) * 0.30103)
    for digits in (3, 4, 6, 9, 12, 15, 30, 60, 120, 240):
        places = digits - magnitude
        factor = Fraction(10) ** places / unit
        rounded = [round(weight * factor) for weight in whole]
        sums, threshold = _sums(rounded), ceil(least * factor - Fraction(1, 2))
        if fires.any():
            threshold = min(threshold, int(sums[fires].min()))
        if not fires.all():
            threshold = max(threshold, int(sums[~fires].max()) + 1)
        if ((sums >= threshold) == fires).all():
            return rounded, threshold, 10**places if 0 <= places <= 40 else 1
    return whole, least, unit


def _sums(weights: list[int]) -> np.ndarray:
    """The weighted sum of every 0/1 pattern."""
    sums = np.zeros(1, np.int64 if sum(map(abs, weights)) < 2**62 else object)
    for weight in weights:
        sums = np.concatenate([sums, sums + weight])
    return sums


def new_name(wanted: str, taken: set[str]) -> str:
    """Return a name that is not yet taken, and take it."""
    taken.add(name := fresh_name(wanted, taken))
    return name
