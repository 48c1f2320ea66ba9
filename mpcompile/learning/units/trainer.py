"""A rule bound to its data, in the arithmetic that suits the size of the job."""

import sys
from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from mpcompile.jit import compiled
from mpcompile.learning.data import Data
from mpcompile.learning.settings import Settings
from mpcompile.learning.units import rules
from mpcompile.learning.values import EXERCISE_CELLS, HAND_ROWS, Array, Floats, floats, fractions
from mpcompile.model.numbers import decimal_places

MOST_DIGITS, FEWEST_DIGITS, DIGIT_BUDGET = 2000, 50, 200_000
LONGEST_DENOMINATOR = 2**256
WORTH_COMPILING = 1_000_000  # products, which cost Python a good part of numba's loading time
ROW_OVERHEAD = 10  # in products


class Trainer:
    """Weights are arrays of (units, inputs + 1), whose type of number picks the arithmetic.

    An exact run uses decimals, which need no common divisor and so stay quick as they lengthen.
    Thirds and the like start as fractions, and become decimals once they are too long to repeat.
    """

    def __init__(self, data: Data, settings: Settings, start: Array) -> None:
        book = settings.book
        self.data, self.batch = data, bool(settings.batch)
        self.rule = {
            "hebb": rules.HEBB,
            "associator": rules.HEBB,
            "perceptron": rules.FAUSETT_PERCEPTRON if book.name == "fausett" else rules.PERCEPTRON,
            "adaline": rules.ADALINE,
            "delta-sigmoid": rules.DELTA_SIGMOID,
        }[settings.rule]
        self.constant = 0 if settings.bias is None else book.constant
        self.low = -1 if data.false_target is None else data.false_target
        gain = book.adaline_gain if self.rule == rules.ADALINE else 1
        rate = Fraction(settings.rate or 1) * gain / (len(data) if self.batch else 1)
        self.cells = len(data) * start.size
        self.digits = min(MOST_DIGITS, max(FEWEST_DIGITS, DIGIT_BUDGET // self.cells))
        numbers = [rate, settings.dead_zone, *start.flat]
        kind: type = float
        self.unit = 1  # what stands for a weight of 1
        if settings.exact:
            self._exact = fractions(data.inputs), fractions(data.targets)
            numbers += [*self._exact[0].flat, *self._exact[1].flat]
        common = lcm(*{number.denominator for number in numbers})
        if settings.exact:
            kind = Fraction if decimal_places(common) is None else Decimal
        elif self.rule < rules.ADALINE and common <= 10**6:
            self.unit = common  # whole numbers keep these rules exact on Boolean data
        self._steps = np.array([rate, settings.dead_zone], object) * self.unit
        self._operands: dict[Any, list[Any]] = {}
        self._work = 0
        self.start = self.cast(start * self.unit, kind)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_operands": {}}

    def precision(self) -> Any:
        """The context in which to do sums on this trainer's weights."""
        return localcontext(Context(self.digits, Emin=MIN_EMIN, Emax=MAX_EMAX))

    def cast(self, values: Array, kind: Any) -> Array:
        if issubclass(kind, float):
            return floats(values)
        with self.precision():
            cells = [kind(value.numerator) / value.denominator for value in values.flat]
        return np.array(cells, object).reshape(values.shape)

    def doubles(self, weights: Any) -> Floats:
        return floats(weights) / self.unit + 0.0

    def exact(self, weights: Array) -> Array:
        if weights.dtype != object:
            return fractions(weights) * Fraction(1, self.unit)
        return np.array([Fraction(weight) for weight in weights.flat]).reshape(weights.shape)

    def epoch(self, weights: Array) -> tuple[Array, int]:
        """Return the weights after one pass, and how many outputs were wrong during it."""
        if self.cells > EXERCISE_CELLS or len(self.data) > HAND_ROWS:
            self._work += self.cells + ROW_OVERHEAD * self.data.care.size
        # Compiled and plain doubles give the same bits, so the choice never changes a result.
        if weights.dtype != object and (self._work > WORTH_COMPILING or "numba" in sys.modules):
            # The loop allocates nothing, so numba need not count references to each row.
            present = compiled(
                rules.present, rules.net_input, rules.respond, forceinline=True, _nrt=False
            )
            changed = weights.copy()
            wrong = present(weights if self.batch else changed, changed, *self._arguments(None))
            return changed, wrong
        rows = weights.tolist()
        arguments = self._arguments(type(rows[0][0]))
        wrong = rules.present(weights.tolist() if self.batch else rows, rows, *arguments)
        after = np.array(rows, weights.dtype)
        if isinstance(rows[0][0], Fraction) and any(
            max(weight.denominator, abs(weight)) > LONGEST_DENOMINATOR for weight in after.flat
        ):
            after = self.cast(after, Decimal)
        return after, wrong

    def replay(self, weights: Array) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
        """Yield each pattern's nets, outputs, changes and new weights, over one epoch."""
        first, rows = weights.tolist(), weights.tolist()
        patterns, targets, care, *fixed = self._arguments(type(rows[0][0]))
        for i, pattern in enumerate(patterns):
            seen, before = first if self.batch else rows, np.array(rows, weights.dtype)
            with self.precision(), np.errstate(all="ignore"):
                nets = [rules.net_input(unit, pattern, self.constant) for unit in seen]
                outputs = [
                    rules.respond(self.rule, net, target, fixed[1], self.low)[0]
                    for net, target in zip(nets, targets[i], strict=True)
                ]
                rules.present(seen, rows, [pattern], [targets[i]], [care[i]], *fixed)
                changes = np.array(rows, weights.dtype) - before
            held = first if self.batch and i < len(patterns) - 1 else rows
            yield self.doubles(nets), floats(outputs), self.doubles(changes), self.doubles(held)

    def _arguments(self, kind: type | None) -> list[Any]:
        """What `present` takes after the weights: lists of `kind`, or arrays for machine code."""
        if kind not in self._operands:
            exact = kind in (Fraction, Decimal)
            inputs, targets = self._exact if exact else (self.data.inputs, self.data.targets)
            *arrays, steps = (self.cast(a, kind or float) for a in (inputs, targets, self._steps))
            arrays.append(np.array(self.data.care, order="C"))
            self._operands[kind] = [
                *(array if kind is None else array.tolist() for array in arrays),
                *steps.tolist(),
                *(self.rule, self.constant, self.low),
            ]
        return self._operands[kind]
