"""The error as a surface over two weights, with the path of descent."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.mlp.objective import Objective
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.mlp.run import MlpRun
from mpcompile.learning.run import Run
from mpcompile.learning.units.run import UnitRun
from mpcompile.learning.values import Floats, floats
from mpcompile.views.epoch_table import weight_names
from mpcompile.views.plots.errors import CEILING
from mpcompile.views.plots.patterns import colour, legend_below, sample, window

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SAMPLES, EPOCHS_DIVERGING = 60, 8


class _Landscape(NamedTuple):
    names: list[str]
    path: Floats  # (epochs + 1, weights)
    held: Floats  # where the weights that are not drawn stay
    error: Callable[[Floats], float]
    usual_pair: Sequence[int]


def has_surface(run: Run) -> bool:
    if isinstance(run, MlpRun):
        return bool(run.path)
    delta = isinstance(run, UnitRun) and run.rule in ("adaline", "delta-sigmoid")
    return delta and len(run.weight_sources) + (run.bias is not None) > 1


def draw_surface(
    ax: "Axes", run: UnitRun | MlpRun, weights: Sequence[int | str] | None = None
) -> None:
    """`weights` are two names, or places from 0; the rest are held where the path ends.

    Of a single layer the first unit is drawn; of an MLP, by default the weights that moved most.
    """
    curve = run.curves["training"]
    runaway = run.stop == "diverged" or curve[-1] > 10 * curve[0]
    # The first swings show what happens; the rest would shrink the valley to a dot.
    shown = max(1, (curve[:EPOCHS_DIVERGING] < CEILING).sum()) if runaway else None
    land = _of_unit(run, shown) if isinstance(run, UnitRun) else _of_mlp(run, shown)
    pair = list(land.usual_pair) if weights is None else _places(weights, land.names)
    path = land.path[:, pair]
    corners = np.vstack([path, 2 * land.held[pair] - path[0]])
    x, y = np.meshgrid(*np.linspace(*window(corners, 0.25), SAMPLES).T)
    errors, vector = np.empty(x.shape), land.held.copy()
    for place in np.ndindex(x.shape):
        vector[pair] = x[place], y[place]
        errors[place] = land.error(vector)

    ax.contourf(x, y, errors, 12, cmap="Blues", alpha=0.6)
    if errors.max() > errors.min():
        contours = ax.contour(x, y, errors, 12, colors="#44607a", linewidths=0.4)
        ax.clabel(contours, list(contours.levels)[1::2], fontsize=7, fmt="%.3g")
    label = f"first {len(path) - 1} epochs" if runaway and len(path) <= run.epochs else "path"
    marker = "." if len(path) <= 200 else ""
    ax.plot(*path.T, color=colour(0), marker=marker, linewidth=1, markersize=4, label=label)
    ax.plot(*path[0], "o", color=colour(0), markerfacecolor="white", label="start")
    if not runaway:
        ax.plot(*path[-1], "*", color="#222222", markersize=10, label="end")
    ax.set(xlabel=land.names[pair[0]], ylabel=land.names[pair[1]], title=run.measure)
    legend_below(ax)


def _places(weights: Sequence[int | str], names: list[str]) -> list[int]:
    known = {key: place for place, name in enumerate(names) for key in (place, name)}
    pair = [known.get(weight, -1) for weight in weights] if np.ndim(weights) == 1 else []
    if len(pair) != 2 or pair[0] == pair[1] or -1 in pair:
        raise Error(
            f"weights must be two places from 0 to {len(names) - 1}, or names from {names[0]} to "
            f"{names[-1]}, not {weights!r}"
        )
    return pair


def _of_unit(run: UnitRun, shown: int | None) -> _Landscape:
    data = sample(run.trainer.data.take(run.data.care[:, 0]))
    inputs = np.column_stack([floats(data.inputs), np.full(len(data), run.bias is not None)])
    targets, path = floats(data.targets[:, 0]), run.trajectory[:shown, 0]

    def error(weights: Floats) -> float:
        return float(np.square(targets - run.squashed(inputs @ weights)).mean())

    held = np.linalg.lstsq(inputs, targets)[0] if shown else path[-1]
    return _Landscape(weight_names(run, "bias"), path, held, error, (0, 1))


def _of_mlp(run: MlpRun, shown: int | None) -> _Landscape:
    """Names are those of backprop-step's table: w1_2_3 is weight 3 of unit 2 in layer 1."""
    data, path = sample(run.data), run.trajectory[:shown]
    objective = Objective(data, Ranges(data, scale=False), run.hinge)
    names = [
        f"b{depth}_{unit + 1}" if i == matrix.shape[1] - 1 else f"w{depth}_{unit + 1}_{i + 1}"
        for depth, matrix in enumerate(run.layers.matrices(run.vector), 1)
        for unit, i in np.ndindex(matrix.shape)
    ]
    moved = np.sort(np.ptp(path, axis=0).argsort(kind="stable")[-2:]).tolist()
    held = path[0] if shown else path[-1]
    return _Landscape(names, path, held, lambda w: objective.at(run.layers, w).loss, moved)
