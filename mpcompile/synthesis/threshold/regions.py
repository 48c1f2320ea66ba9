"""Cutting a sketch into regions, and handing each to the kernel.

A region is a run of the topological order. The kernel takes its inputs to be free, and keeps the
function of whatever is read from outside, so regions can be rewritten side by side.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from inspect import getmembers, isfunction
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from mpcompile.jit import compiled
from mpcompile.model.table import all_patterns
from mpcompile.synthesis.draft import Unit
from mpcompile.synthesis.threshold.kernel import (
    divisors,
    miter,
    moves,
    prover,
    refit,
    simplex,
    state,
    wiring,
)
from mpcompile.synthesis.threshold.kernel.state import MAX_DIVISORS
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.sketch import Sketch

POOL = [1024]
REGION = [400]
_HEAVIEST = 2**20  # sums must fit 32 bits
TUNE = np.array([70,30,3,40,10,1,4,20,4,8,4,14,20,6,3,100,2,30,50,200,0,50,0,0,0,0,0,0,0,0])
STATS = np.zeros(16, np.int64)

Pins = dict[int, tuple[int, int]]
Result = list[tuple[int, Unit, int]]  # node, unit, time


class Job(NamedTuple):
    task: int
    work: int = 10**8  # per neuron; the tasks that make one pass seldom need it all
    region: int = 800  # neurons
    timed: bool = False
    relays: bool = False


class Rewriter:
    def __init__(self, limits: Limits, pool: Executor, compiled: bool) -> None:
        self.limits, self.pool, self.rng = limits, pool, Random(0)
        self.kernel = _compiled_kernel() if compiled else None

    def __call__(self, sketches: list[Sketch], job: Job) -> list[Sketch]:
        """Run `job` once on every region of every sketch."""
        plans = []
        for sketch in (sketch.sorted(self.rng) for sketch in sketches):
            parts = _partition(sketch, job.region)
            pins = _pins(sketch, parts)
            seeds = [self.rng.randrange(1, 2**30) for _ in parts]
            plans.append((sketch, self.pool.map(partial(self._rewrite, sketch, pins, job), parts, seeds)))
        return [_joined(sketch, results) for sketch, results in plans]

    def _rewrite(self, sketch: Sketch, pins: Pins, job: Job, part: list[int], seed: int) -> Result:
        s = _blank_state(record=bool(self.kernel))
        rules, limits = s.rules, self.limits
        rules.max_fanin = min(limits.fanin, MAX_DIVISORS - 1)
        rules.max_weight = min(limits.weight, _HEAVIEST)
        rules.strict, rules.timed, rules.relays = limits.strict, job.timed, job.relays
        names = _load(s, sketch, part, pins, seed)
        s.tune[: len(TUNE)] = TUNE
        (self.kernel or moves.run)(s, job.task, job.work * len(part))
        STATS[:] += s.stats[:16]; STATS[1] += s.region.work
        result = _unload(s.region, names)
        return result if len(result) <= len(part) else []


@cache
def _compiled_kernel() -> Callable[[state.State, int, int], None]:
    modules = divisors, miter, moves, prover, refit, simplex, wiring
    helpers = {function for module in modules for _, function in getmembers(module, isfunction)}
    return compiled(moves.run, *helpers, _nrt=False, error_model="numpy")


def _partition(sketch: Sketch, most: int) -> list[list[int]]:
    """Cut the order into even runs. A neuron too wide for the kernel ends one and joins none."""
    size = len(sketch.units) / -(-len(sketch.units) // most) if sketch.units else 1
    parts: list[list[int]] = [[]]
    read: set[int] = set()
    for node, unit in sketch.units.items():
        wide = len(unit.sources) >= MAX_DIVISORS or max(map(abs, unit.weights), default=0) > _HEAVIEST
        if wide or len(parts[-1]) >= size or len(read) + MAX_DIVISORS > state.MAX_INPUTS:
            parts.append([])
            read = set()
        if not wide:
            parts[-1].append(node)
            read.update(unit.sources)
    return [part for part in parts if part]


def _pins(sketch: Sketch, parts: list[list[int]]) -> Pins:
    """The nodes that are read from outside their region, each with its deadline and due time."""
    home, times = {node: i for i, part in enumerate(parts) for node in part}, sketch.times
    end = 1 + max(times.get(node, 0) for node in sketch.outputs)
    pins = dict.fromkeys(sketch.observed, (end, end))
    for node, unit in sketch.units.items():
        for source in unit.sources:
            if home.get(source) != home.get(node):
                due = max(times.get(node, 0), pins.get(source, (0, 0))[1])
                pins[source] = times.get(source, 0) + 1, due
    return pins


def _joined(sketch: Sketch, results: Iterable[Result]) -> Sketch:
    units, times, fresh = dict(sketch.units), dict(sketch.times), sketch.next_node
    for result in results:
        for node, (sources, weights, threshold), time in result:
            # A neuron that the kernel added has a negative number.
            node, *sources = (n if n >= 0 else fresh + ~n for n in (node, *sources))
            units[node], times[node] = Unit(tuple(sources), weights, threshold), time
        fresh += state.MAX_NEURONS
    return replace(sketch, units=units, times=times).sorted()


def _blank_state(record: bool) -> state.State:
    """Plain Python reads a namespace much faster than the record that compiled code needs."""
    s = np.zeros(1, state.STATE).view(np.recarray)[0]
    if record:
        return s
    def space(r):
        return SimpleNamespace(**{n: space(r[n]) if r[n].dtype.names else r[n] if r[n].ndim else 0 for n in r.dtype.names})
    return space(s)


def _load(s: state.State, sketch: Sketch, part: list[int], pins: Pins, seed: int) -> list[int]:
    """Put `part` into the kernel's state, and return the sketch's numbers for its nodes."""
    units = [sketch.units[node] for node in part]
    inputs = sorted({source for unit in units for source in unit.sources}.difference(part))
    names = inputs + part
    number = {node: i for i, node in enumerate(names)}
    s.rules.exhaustive = exhaustive = 1 << len(inputs) <= state.MAX_PATTERNS
    pool = all_patterns(len(inputs)).T if exhaustive else _random_pool(len(inputs), seed)
    g = s.region
    g.inputs, g.patterns = pool.shape
    g.nodes, g.seed, g.slot = len(names) + len(part) // 8 + 4, seed, simplex.BLOCK
    g.values[: g.inputs, : g.patterns] = pool
    g.order[: g.nodes] = g.position[: g.nodes] = np.arange(g.nodes)
    g.time[: len(names)] = [sketch.times.get(node, 0) for node in names]
    g.role[: g.inputs] = state.FIXED
    g.role[g.inputs : len(names)] = [state.HIDDEN if n in sketch.hidden else state.FREE for n in part]
    s.fit.twin[:] = state.UNSET
    g = _namespace(g)
    for node, unit in zip(part, units, strict=True):
        i = number[node]
        wiring.rewire(g, i, [number[n] for n in unit.sources], unit.weights, unit.threshold)
        if node in pins:
            g.pinned[i], (g.deadline[i], g.due[i]) = True, pins[node]
    return names


def _namespace(r):
    return r if isinstance(r, SimpleNamespace) else SimpleNamespace(**{n: r[n] for n in r.dtype.names})


def _unload(g: state.Region, names: list[int]) -> Result:
    g = _namespace(g)
    names = [*names, *(~spare for spare in range(g.nodes - len(names)))]
    result = []
    for i in (g.inputs + np.flatnonzero(g.role[g.inputs : g.nodes] != state.VACANT)).tolist():
        sources = tuple(names[source] for source in g.source[i, : g.fanin[i]].tolist())
        weights = tuple(g.weight[i, : g.fanin[i]].tolist())
        result.append((names[i], Unit(sources, weights, int(g.threshold[i])), int(g.time[i])))
    return result


def _random_pool(inputs: int, seed: int) -> np.ndarray:
    """Patterns from nearly all zeros to nearly all ones, so that wide neurons fire too."""
    rng = np.random.default_rng(seed)
    density = rng.choice(np.array([16, 64, 128, 128, 128, 128, 192, 240], np.uint8), POOL[0])
    return rng.integers(0, 256, (inputs, POOL[0]), np.uint8) < density
