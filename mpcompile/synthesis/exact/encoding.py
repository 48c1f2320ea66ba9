"""Clauses that say: so many AND, OR and AND-NOT neurons compute this table.

This follows Knuth's encoding of Boolean chains (TAOCP 7.2.2.2), with each neuron choosing its two
sources separately. Signal 0 is the bias; then come the inputs and the neurons. A neuron that
chooses one source twice is a relay or, as an AND-NOT, the constant 0.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from mpcompile.model.network import BIAS
from mpcompile.synthesis.draft import Unit
from mpcompile.synthesis.gates import AND, AND_NOT, OR, THRESHOLD

Clause = list[int]
FIRING = ((0, 1), (1, 0), (1, 1))  # on (0, 0) no neuron fires


class Problem(NamedTuple):
    """Columns hold a bit a row."""

    rows: int
    inputs: list[int]
    outputs: list[tuple[int, int]]  # the rows that must be 1, and those that must be 0
    may_use_bias: bool
    balanced: bool  # every path has the same length, so relays are among the neurons counted


class Encoding:
    def __init__(self, problem: Problem, size: int, depth: int | None) -> None:
        self.problem, self.first = problem, 1 + len(problem.inputs)
        self.neurons = range(self.first, self.first + size)
        self.variables = 1  # which is true
        columns = [(1 << problem.rows) - 1, *problem.inputs]
        self.value = [[1 if c >> r & 1 else -1 for r in range(problem.rows)] for c in columns]
        self.value += [self._fresh(problem.rows) for _ in self.neurons]
        self.picks = {v: (self._fresh(v), self._fresh(v)) for v in self.neurons}
        self.fires = {v: self._fresh(len(FIRING)) for v in self.neurons}
        self.carries = [{v: self._fresh(1)[0] for v in self.neurons} for _ in problem.outputs]
        self.clauses = [[1], *self._outputs()]
        for v in self.neurons:
            self.clauses += [*self._wiring(v), *self._rows(v), *self._symmetry(v)]
        if problem.balanced or depth is not None:
            self.clauses += self._levels(depth or size)

    def decode(self, model: Sequence[int]) -> tuple[list[Unit], list[int]]:
        """Return the neurons and, per output, the one that carries it."""
        true, units = set(model), []
        for v in self.neurons:
            a, b = ([pick in true for pick in side].index(True) for side in self.picks[v])
            on_b, on_a, on_both = (fires in true for fires in self.fires[v])
            if on_both:
                units.append(Unit((a, b), OR if on_a else AND, THRESHOLD))
            else:
                units.append(Unit((b, a) if on_b else (a, b), AND_NOT, THRESHOLD))
        return units, [next(v for v in choice if choice[v] in true) for choice in self.carries]

    def _fresh(self, count: int) -> list[int]:
        self.variables += count
        return list(range(self.variables - count + 1, self.variables + 1))

    def _outputs(self) -> Iterator[Clause]:
        for (ones, zeros), choice in zip(self.problem.outputs, self.carries, strict=True):
            yield list(choice.values())
            for v, row in product(self.neurons, range(self.problem.rows)):
                if sign := (ones >> row & 1) - (zeros >> row & 1):
                    yield [-choice[v], sign * self.value[v][row]]

    def _wiring(self, v: int) -> Iterator[Clause]:
        (low, high), (on_b, on_a, on_both) = self.picks[v], self.fires[v]
        yield from ([on_b, on_a, on_both], [on_both, -on_a, -on_b])
        yield from ([-on_both, -on_a, on_b], [-on_both, on_a, -on_b])
        for side in (low, high):
            yield side
            yield from ([-p, -q] for p, q in combinations(side, 2))
        yield from ([-low[u], *high[u:]] for u in range(v))
        yield [-low[BIAS], high[BIAS], on_a]  # the bias serves only in NOT and the constants
        yield [-low[BIAS], high[BIAS], -on_both]
        if not self.problem.may_use_bias:
            yield from ([-low[BIAS], high[BIAS]], [-low[BIAS], -on_both])

    def _rows(self, v: int) -> Iterator[Clause]:
        for row, value in enumerate(self.value[v]):
            a, b = operands = self._fresh(2)
            for operand, side in zip(operands, self.picks[v], strict=True):
                for u, pick in enumerate(side):
                    yield [-pick, -self.value[u][row], operand]
                    yield [-pick, self.value[u][row], -operand]
            yield [a, b, -value]
            for (x, y), fires in zip(FIRING, self.fires[v], strict=True):
                otherwise = [-a if x else a, -b if y else b]
                yield from ([*otherwise, -fires, value], [*otherwise, fires, -value])

    def _symmetry(self, v: int) -> Iterator[Clause]:
        """Rule out networks that are no minimum, or another's neurons in another order."""
        low, high = self.picks[v]
        readers = [self.picks[w] for w in self.neurons if w > v]
        is_output = [choice[v] for choice in self.carries]
        yield [*is_output, *(side[v] for reader in readers for side in reader)]
        for u in range(v):
            if not self.problem.balanced:
                yield [-low[u], -high[u], *is_output]
            for (next_low, next_high), side in product(readers, (low, high)):
                yield [-side[u], -next_high[v], -next_low[u]]
            for next_low, next_high in readers[:1]:
                yield [-high[u], *next_high[u:]]
                yield from ([-high[u], -next_high[u], -low[t], *next_low[t:]] for t in range(u + 1))

    def _levels(self, depth: int) -> Iterator[Clause]:
        """`deep[v][k]` says that signal v lies at least k steps after the inputs."""
        deep = [[1, *[-1] * (depth + 1)]] * self.first
        deep += [[1, 1, *self._fresh(depth - 1), -1] for _ in self.neurons]
        for v, k in product(self.neurons, range(depth + 1)):
            yield [-deep[v][k + 1], deep[v][k]]
            for u, side in product(range(1, v), self.picks[v]):
                yield [-side[u], -deep[u][k], deep[v][k + 1]]
                if self.problem.balanced:
                    yield [-side[u], deep[u][k], -deep[v][k + 1]]
        if self.problem.balanced:
            latency = self._fresh(depth + 1)
            for choice, v, k in product(self.carries, self.neurons, range(depth + 1)):
                yield [-choice[v], -deep[v][k], latency[k]]
                yield [-choice[v], deep[v][k], -latency[k]]
