"""Cutting a sketch into regions, and handing each to the kernel.

A region is a run of the topological order. The kernel takes its inputs to be free, and keeps the
function of whatever is read from outside, so regions can be rewritten side by side.
"""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache
from inspect import getmembers, isfunction
from random import Random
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
from mpcompile.synthesis.threshold.kernel.state import MAX_CONFLICTS, MAX_DIVISORS, MITER_NODES
from mpcompile.synthesis.threshold.sketch import Sketch

POOL = 1024
EXHAUSTIVE_INPUTS = 11
KERNEL_WEIGHT = 2**20  # sums must fit 32 bits
TUNE = np.array(
    [
        70,
        30,
        3,
        40,
        10,
        1,
        6,
        30,
        4,
        8,
        8,
        24,
        30,
        6,
        3,
        100,
        2,
        30,
        50,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
    ]
)
STATS = np.zeros(16, np.int64)

Kernel = Callable[[state.State, int, int], None]


class Job(NamedTuple):
    task: int
    rules: state.Rules
    work: int  # per neuron
    region_size: int


@cache
def compiled_kernel() -> Kernel:
    modules = divisors, miter, moves, prover, refit, simplex, wiring
    helpers = {function for module in modules for _, function in getmembers(module, isfunction)}
    # Without its runtime, numba counts no references to the arrays, which is most of a call's cost.
    return compiled(moves.run, *helpers, _nrt=False, error_model="numpy")


def rewrite(sketch: Sketch, job: Job, kernel: Kernel, rng: Random, pool: Executor) -> Sketch:
    """Run `job` once on every region."""
    sketch = sketch.sorted(rng)
    nodes = list(sketch.units)
    count = -(-len(nodes) // job.region_size)
    parts = [nodes[len(nodes) * i // count : len(nodes) * (i + 1) // count] for i in range(count)]
    home = {node: i for i, part in enumerate(parts) for node in part}
    times = sketch.times
    end = 1 + max(times.get(node, 0) for node in sketch.outputs)
    pins = dict.fromkeys(sketch.observed, (end, end))  # per pinned node: deadline and due
    for node, unit in sketch.units.items():
        for source in unit.sources:
            if home.get(source) != home[node]:
                due = max(times.get(node, 0), pins.get(source, (0, 0))[1])
                pins[source] = times.get(source, 0) + 1, due

    def work(part: list[int], seed: int) -> tuple[state.Region, list[int]]:
        s, names = _load(sketch, part, pins, job.rules, seed)
        kernel(s, job.task, job.work * len(part))
        STATS[:] += s.region.counters
        return s.region, names

    units, times, fresh = {}, dict(times), sketch.next_node
    for g, names in pool.map(work, parts, [rng.randrange(1, 2**30) for _ in parts]):
        spare = len(g.order) - len(names)
        names, fresh = [*names, *range(fresh, fresh + spare)], fresh + spare
        for node in g.order[g.inputs :].tolist():
            if g.role[node] != state.VACANT:
                fanin = g.fanin[node]
                sources = tuple(names[source] for source in g.source[node, :fanin].tolist())
                weights = tuple(g.weight[node, :fanin].tolist())
                units[names[node]] = Unit(sources, weights, int(g.threshold[node]))
                times[names[node]] = int(g.time[node])
    return replace(sketch, units=units, times=times).sorted()


def _load(
    sketch: Sketch, part: list[int], pins: dict[int, tuple[int, int]], rules: state.Rules, seed: int
) -> tuple[state.State, list[int]]:
    """Return the kernel's state for `part`, and the sketch's numbers for its nodes."""
    units = [sketch.units[node] for node in part]
    inputs = sorted({source for unit in units for source in unit.sources}.difference(part))
    names = inputs + part
    number = {node: i for i, node in enumerate(names)}
    exhaustive = len(inputs) <= EXHAUSTIVE_INPUTS
    patterns = all_patterns(len(inputs)).T if exhaustive else _random_pool(len(inputs), seed)
    width = max(MAX_DIVISORS, *(len(unit.sources) for unit in units))
    s = _allocate(rules._replace(exhaustive=exhaustive), patterns, len(part) * 9 // 8 + 4, width)
    g = s.region
    g.counters[state.SEED], g.counters[state.SLOT] = seed, simplex.BLOCK
    g.role[: len(inputs)] = state.FIXED
    g.time[: len(names)] = [sketch.times.get(node, 0) for node in names]
    readers: list[list[int]] = [[] for _ in names]
    for i, (sources, weights, threshold) in enumerate(units, len(inputs)):
        row = sorted(zip(weights, map(number.__getitem__, sources), strict=True), key=_lightness)
        g.fanin[i], g.threshold[i] = len(row), threshold
        g.weight[i, : len(row)] = [weight for weight, _ in row]
        g.source[i, : len(row)] = [source for _, source in row]
        g.role[i] = state.FREE if len(row) < MAX_DIVISORS else state.FIXED
        for _, source in row:
            readers[source].append(i)
    for i, node in enumerate(names):
        g.fanout[i], g.reader[i, : len(readers[i])] = len(readers[i]), readers[i]
        if node in sketch.hidden:
            g.role[i] = state.HIDDEN
        if node in pins and i >= len(inputs):
            g.pinned[i], (g.deadline[i], g.due[i]) = True, pins[node]
    return s, names


def _lightness(term: tuple[int, int]) -> int:
    return -abs(term[0])


def _random_pool(inputs: int, seed: int) -> np.ndarray:
    """Patterns from nearly all zeros to nearly all ones, so that wide neurons fire too."""
    rng = np.random.default_rng(seed)
    density = rng.choice(np.array([16, 64, 128, 128, 128, 128, 192, 240], np.uint8), POOL)
    return rng.integers(0, 256, (inputs, POOL), np.uint8) < density


def _allocate(rules: state.Rules, patterns: np.ndarray, neurons: int, width: int) -> state.State:
    inputs, pool = patterns.shape
    real = inputs + neurons
    nodes = real + MITER_NODES + MAX_CONFLICTS

    def ints(*shape: int) -> np.ndarray:
        return np.zeros(shape, np.int64)

    values = np.zeros((real + MITER_NODES, pool), np.uint8)
    values[:inputs] = patterns
    region = state.Region(
        inputs=inputs,
        role=ints(real),
        pinned=np.zeros(real, np.bool_),
        fanin=ints(nodes),
        source=ints(nodes, width),
        weight=ints(nodes, width),
        threshold=ints(nodes),
        fanout=ints(nodes),
        reader=ints(real + MITER_NODES, nodes - inputs),
        order=np.arange(real),
        position=np.arange(real),
        time=ints(real),
        deadline=ints(real),
        due=ints(real),
        values=values,
        sums=np.zeros(pool, np.int32),
        downstream=ints(real),
        stack=ints(nodes + width),
        counters=np.zeros(16, np.int64),
    )
    rows = MAX_DIVISORS
    fit = state.Fit(
        divisor=ints(rows),
        cost=np.zeros(rows),
        chosen=ints(real),
        window=ints(state.MAX_WINDOW),
        twin=ints(real) + state.UNSET,
        wanted=np.zeros(pool, np.int8),
        sources=ints(rows),
        weights=ints(rows),
        saved=ints(2, rows),
    )
    lp = state.Simplex(np.zeros((rows, rows)), ints(rows), *np.zeros((4, rows)))
    return state.State(
        rules, region, fit, lp, state.Prover(*ints(len(state.Prover._fields), nodes)), TUNE
    )
