"""Putting a region into the kernel's memory, and taking it out again."""

from itertools import islice
from types import SimpleNamespace

import numpy as np

from mpcompile.model.table import all_patterns
from mpcompile.synthesis.draft import Unit
from mpcompile.synthesis.threshold.kernel import state
from mpcompile.synthesis.threshold.kernel.simplex import BLOCK
from mpcompile.synthesis.threshold.regions import Pins, Rewritten
from mpcompile.synthesis.threshold.sketch import Sketch

_RANDOM_PATTERNS = 1024
_DENSITIES = np.array([16, 64, 128, 128, 128, 128, 192, 240], np.uint8)  # out of 256


def blank_state(compiled: bool) -> state.State:
    """Plain Python reads a namespace much faster than the record that compiled code needs."""
    record = np.zeros(1, state.STATE).view(np.recarray)[0]
    if compiled:
        return record
    parts = {name: _namespace(record[name]) for name in record.dtype.names}
    return SimpleNamespace(**parts)


def _namespace(record: state.State) -> SimpleNamespace:
    fields = {name: record[name] for name in record.dtype.names}
    return SimpleNamespace(**{name: field if field.ndim else 0 for name, field in fields.items()})


def load(s: state.State, sketch: Sketch, part: list[int], pins: Pins, seed: int) -> list[int]:
    """Fill `s` with `part` and some vacant nodes, and return the sketch's number for each node."""
    units = [sketch.units[node] for node in part]
    sources = [source for unit in units for source in unit.sources]
    inputs = sorted(set(sources).difference(part))
    names, g = inputs + part, s.region
    neurons = slice(len(inputs), len(names))

    s.rules.exhaustive = exhaustive = 1 << len(inputs) <= state.MAX_PATTERNS
    pool = all_patterns(len(inputs)).T if exhaustive else _random_pool(len(inputs), seed)
    g.inputs, g.patterns = pool.shape
    g.values[: g.inputs, : g.patterns] = pool
    g.nodes, g.seed, g.slot = len(names) + len(part) // 8 + 4, seed, BLOCK
    g.order[: g.nodes] = g.position[: g.nodes] = np.arange(g.nodes)
    s.fit.twin[:] = state.UNSET

    g.role[: g.inputs] = state.FIXED
    g.role[neurons] = [state.HIDDEN if node in sketch.hidden else state.FREE for node in part]
    g.time[: len(names)] = [sketch.times.get(node, 0) for node in names]
    g.pinned[neurons] = [node in pins for node in part]
    g.deadline[neurons], g.due[neurons] = np.transpose([pins.get(node, (0, 0)) for node in part])
    g.threshold[neurons] = [unit.threshold for unit in units]
    g.fanin[neurons] = [len(unit.sources) for unit in units]
    number = {node: i for i, node in enumerate(names)}
    g.source[_used(g)] = [number[source] for source in sources]
    g.weight[_used(g)] = [weight for unit in units for weight in unit.weights]
    return names + [~spare for spare in range(g.nodes - len(names))]


def unload(g: state.Region, names: list[int]) -> Rewritten:
    sources = map(names.__getitem__, g.source[_used(g)].tolist())
    weights = iter(g.weight[_used(g)].tolist())
    live = g.inputs + np.flatnonzero(g.role[g.inputs : g.nodes] != state.VACANT)
    rows = np.transpose([live, g.fanin[live], g.threshold[live], g.time[live]]).tolist()
    return [
        (names[i], Unit(tuple(islice(sources, n)), tuple(islice(weights, n)), threshold), time)
        for i, n, threshold, time in rows
    ]


def _used(g: state.Region) -> tuple[np.ndarray, ...]:
    """The places in `source` and `weight` that hold a connection."""
    return np.nonzero(np.arange(state.MAX_DIVISORS) < g.fanin[: g.nodes, None])


def _random_pool(inputs: int, seed: int) -> np.ndarray:
    """Patterns from nearly all zeros to nearly all ones, so that wide neurons fire too."""
    rng = np.random.default_rng(seed)
    density = rng.choice(_DENSITIES, _RANDOM_PATTERNS)
    return rng.integers(0, 256, (inputs, _RANDOM_PATTERNS), np.uint8) < density
