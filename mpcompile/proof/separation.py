"""Whether one neuron can compute a function, with its weights or the reason why not."""

from fractions import Fraction
from itertools import cycle
from typing import NamedTuple

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.model.arrays import Bits, Bools, Ints
from mpcompile.model.numbers import Exact, exact
from mpcompile.proof.certificate import Certificate, find_certificate
from mpcompile.proof.separability import Separator

_MAX_SCALED_THRESHOLD = 10**6  # past this, the solver's doubles lose the last unit


class Separation(NamedTuple):
    """Either `weights` and `threshold`, or a `certificate`."""

    weights: tuple[int, ...] | None = None
    threshold: int | None = None
    smallest: bool = True  # False if the search for smaller weights was cut short
    certificate: Certificate | None = None


def encoded(patterns: Bits, false: int) -> Ints:
    return np.where(patterns, 1, false)


def separate(patterns: Bits, fires: Bools, false: int = 0) -> Separation:
    """Decide it for inputs that are 1 or `false`. Either answer has been checked in integers."""
    separator = Separator(encoded(patterns, false), fires)
    if found := separator.solve():
        return Separation(*found, separator.complete)
    if certificate := find_certificate(patterns, fires):
        return Separation(certificate=certificate)
    raise LimitError("the solver found neither weights for this function nor proof that none exist")


def weights_for(points: Ints, fires: Bools, threshold: Exact) -> tuple[Exact, ...] | None:
    """Return the smallest weights that work with `threshold`: whole, else in halves, and so on."""
    # Weights scale with the threshold, so only its sign decides whether there are any.
    if (
        Separator(points, fires, threshold=_sign(threshold) * _MAX_SCALED_THRESHOLD).relaxed()
        is None
    ):
        return None
    unit, size = Fraction(1), abs(Fraction(threshold))
    while size > unit * _MAX_SCALED_THRESHOLD:
        unit *= 10
    finer = cycle([Fraction(2), Fraction(2), Fraction(5, 2)])
    while size <= unit * _MAX_SCALED_THRESHOLD:
        # A whole sum reaches the threshold just when it reaches the next whole number.
        if found := Separator(points, fires, threshold=-(-threshold // unit)).solve():
            return tuple(exact(weight * unit) for weight in found[0])
        if not threshold:
            break
        unit /= next(finer)
    raise LimitError("the solver could not settle which weights work with this threshold")


def _sign(number: Exact) -> int:
    return (number > 0) - (number < 0)
