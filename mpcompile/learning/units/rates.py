"""Which learning rates are stable for given data."""

from fractions import Fraction
from math import floor, log10

import numpy as np

from mpcompile.learning.values import Array, Floats, floats

PRODUCT_BUDGET = 4_000_000  # rows x weights^2 of the search for the per-pattern limit
MOST_ROWS = 2048


def squared_lengths(inputs: Array, constant: int) -> Floats:
    patterns = floats(inputs)
    return np.maximum(np.einsum("ij,ij->i", patterns, patterns) + constant**2, 1e-100)


def curvature(inputs: Array, constant: int) -> float:
    """The largest eigenvalue of the inputs' correlation matrix."""
    patterns = _with_constant(inputs, constant)
    tall = patterns if len(patterns) >= patterns.shape[1] else patterns.T
    return max(float(np.linalg.eigvalsh(tall.T @ tall)[-1]) / len(patterns), 1e-100)


def largest_stable_rate(inputs: Array, constant: int, batch: bool) -> float:
    """The rate a, in  w += a (t - net) x,  above which the weights grow without bound.

    Per pattern, it is where the product of the matrices  I - a x x'  begins to stretch. For data
    too large to search, it is the rate up to which none of them stretches.
    """
    if batch:
        return 2 / curvature(inputs, constant)
    stable = 2 / float(squared_lengths(inputs, constant).max())
    patterns = _with_constant(inputs, constant)
    if len(patterns) > MOST_ROWS or patterns.size * patterns.shape[1] > PRODUCT_BUDGET:
        return stable
    step = stable / 4
    for _ in range(40):
        if _stretches(patterns, stable + step):
            step /= 2
        else:
            stable += step
    return stable


def _stretches(patterns: Floats, rate: float) -> bool:
    epoch = np.eye(patterns.shape[1])
    with np.errstate(all="ignore"):
        for pattern in patterns:
            epoch -= rate * np.outer(pattern, pattern @ epoch)
    return not np.isfinite(epoch).all() or bool(np.abs(np.linalg.eigvals(epoch)).max() > 1 + 1e-9)


def _with_constant(inputs: Array, constant: int) -> Floats:
    return np.column_stack([floats(inputs), np.full(len(inputs), constant)])


def round_down(rate: float) -> Fraction:
    """Return the nearest of ... 0.1, 0.2, 0.5, 1, 2 ... that is no larger."""
    rate *= 1 + 1e-9
    power = Fraction(10) ** floor(log10(rate))
    return power * next((digit for digit in (5, 2) if digit * power <= rate), 1)
