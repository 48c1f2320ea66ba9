"""A run's table: for a single layer, the epoch table as a lecturer writes it."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from mpcompile.learning.memories.run import MemoryRun
from mpcompile.learning.run import Record, Run
from mpcompile.learning.scaling import ScalingRun
from mpcompile.learning.units.run import UnitRun
from mpcompile.learning.values import number_text
from mpcompile.views.grid import grid

MAX_CELLS = 2_000_000  # past which a table has a row an epoch, not a row a presentation


class _Table(NamedTuple):
    header: list[str]
    length: int
    lines: Callable[[int], list[list[Any]]]  # those of one entry
    opening: Sequence[list[Any]] = ()
    period: int = 1  # entries that belong together, and are not cut apart


def epoch_table(run: Run, form: str = ".txt", most_rows: int | None = None) -> str:
    """Return the table in a form of `grid`, with its middle left out if it passes `most_rows`."""
    table = _table(run, ascii_only=form in (".csv", ".tsv"), brief=most_rows is not None)
    entries: list[int | None] = list(range(min(table.length, most_rows or table.length)))
    if most_rows is not None and table.length > most_rows:
        period = table.period if 2 * table.period <= most_rows else 1
        tail = period * max(1, most_rows // 4 // period)
        head = (most_rows - tail) // period * period
        entries = [*range(head), None, *range(table.length - tail, table.length)]
    lines = [line for i in entries for line in ([["."]] if i is None else table.lines(i))]
    text = partial(_text, digits=15 if form in (".csv", ".tsv") else 6)
    gap = ["."] * len(table.header)
    rows = [gap if line == ["."] else list(map(text, line)) for line in [*table.opening, *lines]]
    return grid(table.header, rows, form)


def weight_names(run: UnitRun, offset: str) -> list[str]:
    """w1, w2 and so on, and then `offset` if there is a bias or threshold."""
    names = [f"w{i + 1}" for i in range(len(run.weight_sources))]
    return names if run.bias is None else [*names, offset]


def _text(cell: Any, digits: int) -> str:
    if cell is None or isinstance(cell, str | int):
        return "" if cell is None else str(cell)
    return number_text(cell, digits) if isfinite(cell) else "overflow"


def _table(run: Run, ascii_only: bool, brief: bool) -> _Table:
    if isinstance(run, UnitRun):
        offset = "b" if run.settings.book.constant == 1 else "theta" if ascii_only else "θ"
        names = weight_names(run, offset)
        if brief or len(run.history) * 3 * run.path[0].size <= MAX_CELLS:
            return _presentations(run, names, "d" if ascii_only else "Δ")
        return _weights_by_epoch(run, names)
    if isinstance(run, ScalingRun):
        scaled = run.scaled
        return _Table(list(run.data.input_names), len(scaled), lambda i: [list(scaled[i])])
    if isinstance(run, MemoryRun):
        return _recalls(run)
    rows = run.history
    if run.rule == "backprop-step" and rows:
        header = [name for name, _ in _step_cells(run, rows[0])]
        return _Table(
            header, len(rows), lambda i: [[cell for _, cell in _step_cells(run, rows[i])]]
        )
    header = ["epoch", *(f"{name} error" for name in run.curves)]
    return _Table(header, len(rows), lambda i: [list(rows[i].values())])


def _presentations(run: UnitRun, names: list[str], change: str) -> _Table:
    """A line for each pattern and unit, under a line with the starting weights."""
    offset, units = run.settings.book.offset, run.data.output_names
    several = len(units) > 1

    def lines(index: int) -> list[list[Any]]:
        row = run.history[index]
        keys = [
            key
            for key in ("net", "output", "target", "d_weights", f"d_{offset}", "weights", offset)
            if key in row
        ]
        parts = [[row[key]] if run.data.single else row[key] for key in keys]
        return [
            [row.epoch, *row.inputs, *[unit] * several, *_flat(values)]
            for unit, *values in zip(units, *parts, strict=True)
        ]

    first, blank = run.trainer.doubles(run.path[0]), [None] * len(run.weight_sources)
    opening = [
        [0, *blank, *[unit] * several, *[None] * (3 + len(names)), *weights[: len(names)]]
        for unit, weights in zip(units, first, strict=True)
    ]
    header = ["epoch", *run.weight_sources, *["unit"] * several, "net", "output", "target"]
    header += [change + name for name in names] + names
    return _Table(header, len(run.history), lines, opening, period=len(run.data))


def _weights_by_epoch(run: UnitRun, names: list[str]) -> _Table:
    def lines(epoch: int) -> list[list[Any]]:
        error = run.curves["training"][epoch]
        units = zip(run.data.output_names, run.trainer.doubles(run.path[epoch]), strict=True)
        return [[epoch, error, unit, *weights[: len(names)]] for unit, weights in units]

    return _Table(["epoch", run.measure, "unit", *names], len(run.path), lines)


def _recalls(run: MemoryRun) -> _Table:
    """Each probe's state by step. With no probe, the weights."""
    if not run.recall:
        header = ["unit", *run.weight_sources]
        return _Table(header, len(run.weights), lambda i: [[run.unit_names[i], *run.weights[i]]])

    def lines(index: int) -> list[list[Any]]:
        recall = run.recall[index]
        return [
            [index + 1, step, *state, run.outcome(recall) if step == recall.steps else None]
            for step, state in recall.path.items()
        ]

    return _Table(["probe", "step", *run.unit_names, "result"], len(run.recall), lines)


def _step_cells(run: Run, step: Record) -> list[tuple[str, Any]]:
    """Name a step's values: s2_1 is the sensitivity of layer 2, unit 1; w1_2_3 its third weight."""
    cells = [("step", step.epoch), *zip(run.data.input_names, step.inputs, strict=True)]
    cells += [(f"h{i}", value) for i, value in enumerate(step.hidden, 1)]
    for key in ("output", "error"):
        values = _flat([step[key]])
        cells += [(key + (str(i) if len(values) > 1 else ""), v) for i, v in enumerate(values, 1)]
    for letter, key in (("s", "sensitivities"), ("w", "weights"), ("b", "bias")):
        for depth, layer in enumerate(step[key], 1):
            for place, value in np.ndenumerate(layer):
                cells.append(("_".join([f"{letter}{depth}", *(str(i + 1) for i in place)]), value))
    return cells


def _flat(values: list[Any]) -> list[Any]:
    return [cell for value in values for cell in (value if isinstance(value, list) else [value])]
