"""Cutting a sketch into regions that the kernel can hold, and joining the results.

A region is a run of the topological order. The kernel takes its inputs to be free, and keeps the
function of whatever is read from outside, so regions can be rewritten side by side.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from mpcompile.synthesis.draft import Unit
from mpcompile.synthesis.threshold.kernel.state import (
    MAX_DIVISORS,
    MAX_INPUTS,
    MAX_NEURONS,
    MAX_WEIGHT,
)
from mpcompile.synthesis.threshold.sketch import Sketch

Pins = dict[int, tuple[int, int]]  # per node that is read from outside: its deadline and due time
Rewritten = list[tuple[int, Unit, int]]  # node, unit and time; new nodes count down from -1


def partition(sketch: Sketch, most: int) -> list[list[int]]:
    """Cut the order into even runs. A neuron too large for the kernel ends one and joins none."""
    size = len(sketch.units) / max(1, ceil(len(sketch.units) / most))
    parts: list[list[int]] = [[]]
    read: set[int] = set()
    for node, (sources, weights, _) in sketch.units.items():
        fits = len(sources) < MAX_DIVISORS and max(map(abs, weights), default=0) <= MAX_WEIGHT
        if not fits or len(parts[-1]) >= size or len(read) + MAX_DIVISORS > MAX_INPUTS:
            parts.append([])
            read = set()
        if fits:
            parts[-1].append(node)
            read.update(sources)
    return [part for part in parts if part]


def pins_of(sketch: Sketch, parts: list[list[int]]) -> Pins:
    home, times = {node: i for i, part in enumerate(parts) for node in part}, sketch.times
    end = 1 + max(times.get(node, 0) for node in sketch.outputs)
    pins = dict.fromkeys(sketch.observed, (end, end))
    for node, unit in sketch.units.items():
        for source in unit.sources:
            if home.get(source) != home.get(node):
                due = max(times.get(node, 0), pins.get(source, (0, 0))[1])
                pins[source] = times.get(source, 0) + 1, due
    return pins


def joined(sketch: Sketch, results: Iterable[Rewritten]) -> Sketch:
    units, times, fresh = dict(sketch.units), dict(sketch.times), sketch.next_node
    for result in results:
        for node, (sources, weights, threshold), time in result:
            node, *renumbered = (n if n >= 0 else fresh + ~n for n in (node, *sources))
            units[node], times[node] = Unit(tuple(renumbered), weights, threshold), time
        fresh += MAX_NEURONS
    return replace(sketch, units=units, times=times).sorted()
