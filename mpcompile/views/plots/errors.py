"""The error by epoch, and as a surface over two weights."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.run import Run
from mpcompile.learning.units.run import UnitRun
from mpcompile.learning.values import floats
from mpcompile.views.epoch_table import weight_names
from mpcompile.views.plots.patterns import MOST_POINTS, colour, legend_below, window

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CEILING = 1e100  # a log axis cannot reach the largest double
SAMPLES, EPOCHS_DIVERGING = 60, 8


def draw_error(ax: "Axes", run: Run, label: str | None = None) -> None:
    """With a `label`, the curve takes the axes' next colour, so that runs can share them."""
    from matplotlib.ticker import MaxNLocator

    for name, curve in run.curves.items():
        ax.plot(
            np.where(curve < CEILING, curve, np.nan),
            "--" if name == "test" else "-",
            color=None if label else colour(name == "training"),
            marker="o" if len(curve) <= 30 else "",
            markersize=3,
            label=name if label is None else label + (", test" if name == "test" else ""),
        )
    values = np.concatenate([floats(line.get_ydata()) for line in ax.lines])
    values = values[values > 0]
    if run.measure == "rows wrong":
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
        ax.set_ylim(-0.05 * (top := values.max(initial=1)), 1.1 * top)
    elif len(values) and values.max() > 20 * values.min():
        ax.set_yscale("log")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    starts = 1 if label else 1 + getattr(run, "restarts", 0)
    title = f"error, over {starts} starts" if starts > 1 else "error"
    ax.set(xlabel="epoch", ylabel=run.measure, title=title)
    if len(ax.lines) > 1:
        ax.legend(frameon=False, fontsize="small")


def draw_surface(ax: "Axes", run: UnitRun, weights: tuple[int, int] = (0, 1)) -> None:
    """The first unit's error over two of its weights, the rest held where the path ends.

    `weights` are their places from 0, with the bias last.
    """
    names, pair = weight_names(run, "bias"), list(weights)
    if len(set(pair)) != 2 or not set(pair) <= set(range(len(names))):
        raise Error(f"weights must be two places from 0 to {len(names) - 1}, not {weights!r}")
    path = run.trajectory[:, 0]
    data = run.trainer.data.take(run.data.care[:, 0])
    data = data.take(slice(None, None, -(-len(data) // MOST_POINTS)))
    inputs = np.column_stack([floats(data.inputs), np.full(len(data), run.bias is not None)])
    targets, held = floats(data.targets[:, 0]), path[-1]
    curve = run.curves["training"]
    if runaway := run.stop == "diverged" or curve[-1] > 10 * curve[0]:
        # The first swings show what happens; the rest would shrink the valley to a dot.
        path = path[: max(1, (curve[:EPOCHS_DIVERGING] < CEILING).sum())]
        held = np.linalg.lstsq(inputs, targets)[0]
    corners = np.vstack([path[:, pair], 2 * held[pair] - path[0, pair]])
    x, y = np.meshgrid(*np.linspace(*window(corners, 0.25), SAMPLES).T)
    moves = np.stack([x, y], axis=-1) - held[pair]
    nets = inputs @ held + moves @ inputs[:, pair].T
    errors = np.square(targets - run.squashed(nets)).mean(axis=-1)
    ax.contourf(x, y, errors, 12, cmap="Blues", alpha=0.6)
    contours = ax.contour(x, y, errors, 12, colors="#44607a", linewidths=0.4)
    ax.clabel(contours, list(contours.levels)[1::2], fontsize=7, fmt="%.3g")
    shown = f"first {len(path) - 1} epochs" if runaway and len(path) <= run.epochs else "path"
    ax.plot(*path[:, pair].T, ".-", color=colour(0), linewidth=1, markersize=4, label=shown)
    ax.plot(*path[0, pair], "o", color=colour(0), markerfacecolor="white", label="start")
    if not runaway:
        ax.plot(*path[-1, pair], "*", color="#222222", markersize=10, label="end")
    ax.set(xlabel=names[pair[0]], ylabel=names[pair[1]], title="mean squared error")
    legend_below(ax)
