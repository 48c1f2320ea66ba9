"""Numbers as coloured cells: a run's weights, and what a memory recalls."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mpcompile.learning.memories.run import MemoryRun
from mpcompile.learning.run import Run
from mpcompile.learning.values import Floats, floats, number_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_LABELS = 12


def draw_weights(ax: "Axes", run: Run) -> None:
    """A row for each unit; for an MLP, of the first layer."""
    layered = isinstance(run.weights, list)
    weights = np.atleast_2d(run.weights[0] if layered else run.weights)
    units = [f"h{i + 1}" for i in range(len(weights))] if layered else run.unit_names
    _cells(ax, weights, units, run.weight_sources)
    ax.set(title="weights of the first layer" if layered else "weights")


def draw_recall(ax: "Axes", run: MemoryRun) -> None:
    """A row for each probe, with the state in which it ends."""
    probes = [f"probe {i}: {run.outcome(recall)}" for i, recall in enumerate(run.recall, 1)]
    _cells(ax, floats([recall.state for recall in run.recall]), probes, run.unit_names)
    ax.set(title="recall")


def _cells(ax: "Axes", values: Floats, rows: Sequence[str], columns: Sequence[str]) -> None:
    top = float(np.abs(values).max()) or 1
    aspect: Any = "auto" if max(values.shape) > 4 * min(values.shape) else "equal"
    image = ax.imshow(values, cmap="RdBu", vmin=-1.3 * top, vmax=1.3 * top, aspect=aspect)
    for axis, names in ((ax.yaxis, rows), (ax.xaxis, columns)):
        step = -(-len(names) // MOST_LABELS)
        axis.set_ticks(range(0, len(names), step), names[::step])
    if max(values.shape) > MOST_LABELS:
        ax.figure.colorbar(image, ax=ax)
        return
    for (row, column), value in np.ndenumerate(values):
        ink = "white" if abs(value) > 0.6 * top else "black"
        ax.text(column, row, number_text(value, 3), ha="center", va="center", color=ink, size=8)
