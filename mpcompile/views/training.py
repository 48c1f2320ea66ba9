"""A training run as text, as JSON, or as a file."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import isfinite
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.files import Content
from mpcompile.learning.mlp.run import MlpRun
from mpcompile.learning.run import Run
from mpcompile.learning.settings import RULES
from mpcompile.learning.values import number_text
from mpcompile.views.epoch_table import epoch_table
from mpcompile.views.figures import figure_bytes
from mpcompile.views.grid import grid
from mpcompile.views.plots.figure import plot_kinds as plot_kinds
from mpcompile.views.plots.figure import plot_run as plot_run

PICTURES = (".svg", ".png", ".pdf")
MOST_ROWS, MOST_EPOCH_ROWS, MOST_INPUTS = 64, 12, 12  # of a table in the terminal
MOST_WEIGHTS, MOST_JSON_ROWS = 400, 10_000
MOST_SHARPENED = 8  # inputs of an MLP whose step units are checked unasked
_SHOWN = [
    "rate",
    "dead_zone",
    "batch",
    "tolerance",
    "scale",
    "optimizer",
    "hidden",
    "activation",
    "momentum",
    "goal",
    "epsilon",
]


def write_run(run: Run, suffix: str, kind: str | None = None, **options: Any) -> Content:
    """Return the run's table, or for a picture's suffix the plot `kind`."""
    if suffix in PICTURES:
        return figure_bytes(plot_run(run, kind, **options), suffix)
    if kind or options:
        raise Error(f"a {suffix} file holds the table; for a plot use {' '.join(PICTURES)}")
    return epoch_table(run, suffix)


def run_text(run: Run, whole: bool = False) -> str:
    """The settings, the table, the weights and the outcome. A long table is cut unless `whole`."""
    small = len(run.data.input_names) <= MOST_INPUTS
    most = MOST_EPOCH_ROWS if run.rule == "mlp" else MOST_ROWS
    if run.rule in ("hopfield", "hamming"):
        small = len(run.unit_names) <= MOST_ROWS
    elif run.rule != "mlp":
        small &= len(run.data) <= MOST_ROWS
    table = epoch_table(run, most_rows=None if whole else most) if whole or small else ""
    remarks = run.notes
    if (
        isinstance(run, MlpRun)
        and run.data.encoded
        and run.data.false_target is not None
        and len(run.data.input_names) <= MOST_SHARPENED
    ):
        remarks = [*remarks, str(run.sharpening)]
    outcome = "".join(f"{line}\n" for line in [run.reason, *remarks])
    parts = [settings_line(run) + "\n", table, _weights(run), _probes(run), outcome]
    return "\n".join(filter(None, parts))


def chosen_settings(run: Run) -> dict[str, Any]:
    """The settings that shaped the run, whether the user or the rule chose them."""
    taken = RULES[run.rule].split()
    values = {name: getattr(run.settings, name) for name in _SHOWN if name in taken}
    return {name: value for name, value in values.items() if value}


def settings_line(run: Run) -> str:
    words = [run.rule]
    if run.rule not in ("mlp", "backprop-step", "associator", "hamming", "scaling"):
        words.append(f"{run.convention.title()}'s convention")
    for name, value in chosen_settings(run).items():
        if isinstance(value, tuple):
            value = "+".join(map(str, value))
        elif isinstance(value, Fraction):
            value = number_text(float(value))
        words.append(name if value is True else f"{name.replace('_', ' ')} {value}")
    return ", ".join(words)


def _weights(run: Run) -> str:
    """A line for each unit, layer by layer. A memory's weights are its table."""
    layered = isinstance(run.weights, list)
    matrices = run.weights if layered else [run.weights]
    if not run.curves or sum(matrix.size for matrix in matrices) > MOST_WEIGHTS:
        return ""
    offset = run.settings.book.offset
    offsets = getattr(run, offset) if layered else [getattr(run, offset)]
    numbers = count(1)
    hidden = [[f"h{next(numbers)}" for _ in matrix] for matrix in matrices[:-1]]
    names, grids = [run.weight_sources, *hidden, run.unit_names], []
    for (sources, units), matrix, values in zip(pairwise(names), matrices, offsets, strict=True):
        last = [] if values is None else [np.atleast_1d(values)]
        columns = np.column_stack([np.atleast_2d(matrix), *last])
        rows = [[unit, *map(number_text, row)] for unit, row in zip(units, columns, strict=True)]
        grids.append(grid(["weights", *sources, *[offset] * len(last)], rows))
    classes, codes = run.data.classes, run.data.codes
    if classes is not None and codes is not None and len(classes) != len(run.unit_names):
        rows = [[label, *code] for label, code in zip(classes, codes, strict=True)]
        grids.append(grid(["class", *run.unit_names], rows))
    return "\n".join(grids)


def _probes(run: Run) -> str:
    if run.settings.probe is None or run.rule in ("hopfield", "hamming"):
        return ""
    probes, _ = run.data.patterns(run.settings.probe)
    rows = [
        [_numbers(probe), _numbers(np.atleast_1d(answer))]
        for probe, answer in zip(probes, run.outputs, strict=True)
    ]
    return grid(["probe", "answer"], rows)


def _numbers(values: Any) -> str:
    return " ".join(value if isinstance(value, str) else number_text(value) for value in values)


def run_record(run: Run) -> dict[str, Any]:
    """Return the results in JSON's types, with null for a number too large for a double."""
    names = (
        "rule convention weights bias threshold epochs stop correct misclassified mse reason notes"
    )
    optional = "test_misclassified test_mse restarts outputs recall steps min max scaled"
    record = {name: getattr(run, name) for name in names.split()}
    record |= {"settings": chosen_settings(run), "input_names": run.weight_sources}
    for name in optional.split():
        if (value := getattr(run, name, None)) is not None:
            record[name] = value
    if len(run.history) <= MOST_JSON_ROWS:
        record["table"] = run.history
    return _plain(record)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Sequence) and not isinstance(value, str):
        return list(map(_plain, value))
    if isinstance(value, float | Fraction):
        return float(value) if isfinite(value) else None
    return value
