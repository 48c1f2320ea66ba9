"""Running the kernel over whole sketches, a region to a thread."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache, partial
from inspect import getmembers, isfunction
from random import Random
from typing import NamedTuple

from mpcompile.jit import compiled
from mpcompile.synthesis.threshold.kernel import (
    divisors,
    miter,
    moves,
    prover,
    refit,
    simplex,
    times,
    wiring,
)
from mpcompile.synthesis.threshold.kernel.state import MAX_DIVISORS, MAX_WEIGHT, State
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.loading import blank_state, load, unload
from mpcompile.synthesis.threshold.regions import Pins, Rewritten, joined, partition, pins_of
from mpcompile.synthesis.threshold.sketch import Sketch


class Job(NamedTuple):
    task: int
    work: int = 3 * 10**6  # per neuron; the tasks that make one pass seldom need it all
    region: int = 800  # neurons
    timed: bool = False
    relays: bool = False


class Rewriter:
    def __init__(self, limits: Limits, pool: Executor, compiled: bool) -> None:
        self.limits, self.pool, self.compiled, self.rng = limits, pool, compiled, Random(0)
        self.kernel = _compiled_kernel() if compiled else moves.run

    def __call__(self, sketches: list[Sketch], job: Job) -> list[Sketch]:
        """Do `job` once in every region of every sketch."""
        started = []
        for sketch in (sketch.sorted(self.rng) for sketch in sketches):
            parts = partition(sketch, job.region)
            rewrite = partial(self._rewrite, sketch, pins_of(sketch, parts), job)
            seeds = [self.rng.randrange(1, 2**30) for _ in parts]
            started.append((sketch, self.pool.map(rewrite, parts, seeds)))
        return [joined(sketch, results) for sketch, results in started]

    def _rewrite(
        self, sketch: Sketch, pins: Pins, job: Job, part: list[int], seed: int
    ) -> Rewritten:
        s = blank_state(self.compiled)
        s.rules.max_fanin = min(self.limits.fanin, MAX_DIVISORS - 1)
        s.rules.max_weight = min(self.limits.weight, MAX_WEIGHT)
        s.rules.strict, s.rules.timed, s.rules.relays = self.limits.strict, job.timed, job.relays
        names = load(s, sketch, part, pins, seed)
        self.kernel(s, job.task, job.work * len(part))
        result = unload(s.region, names)
        return result if job.relays or len(result) <= len(part) else []


@cache
def _compiled_kernel() -> Callable[[State, int, int], None]:
    """The kernel allocates nothing, so it can do without numba's reference counts."""
    modules = divisors, miter, moves, prover, refit, simplex, times, wiring
    helpers = {function for module in modules for _, function in getmembers(module, isfunction)}
    kernel = compiled(moves.run, *helpers, _nrt=False, error_model="numpy")
    kernel(blank_state(compiled=True), moves.COLLAPSE, 0)  # here, where Ctrl-C can stop it
    return kernel
