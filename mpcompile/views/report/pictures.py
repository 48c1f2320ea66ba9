"""One small picture for each method: how it divides the rows, and how its error fell."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mpcompile.learning.contest import Contest, Row
from mpcompile.learning.run import Run
from mpcompile.views.figures import new_figure
from mpcompile.views.plots.errors import draw_error
from mpcompile.views.plots.patterns import MOST_POINTS, colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SIDE, _SAMPLES = 2.7, 160


def decision_figure(contest: Contest, row: Row) -> "Figure | None":
    """Draw the plane of two inputs; for any other number, each row's weighted sum."""
    plane = len(contest.inputs) == 2
    if row.weights is None and not (plane and row.run):
        return None
    figure = new_figure(_SIDE, _SIDE)
    ax = figure.subplots()
    (_draw_plane if plane else _draw_sums)(ax, contest, row)
    ax.set_title(f"{row.method}: {f'{len(row.wrong):,} wrong' if row.wrong else 'right'}")
    if row.weights is not None and not any(row.weights):
        ax.text(0.5, 0.5, "no line: all weights are 0", ha="center", transform=ax.transAxes)
    return figure


def error_figure(run: Run) -> "Figure":
    figure = new_figure(1.3 * _SIDE, _SIDE)
    draw_error(ax := figure.subplots(), run)
    ax.set_title(run.rule)
    return figure


def _draw_plane(ax: "Axes", contest: Contest, row: Row) -> None:
    low, span = contest.false, 1 - contest.false
    x, y = np.meshgrid(*[np.linspace(low - span / 2, 1 + span / 2, _SAMPLES)] * 2)
    points = np.column_stack([x.ravel(), y.ravel()])
    if row.weights is not None:
        nets = _sums(points, row)
    else:
        assert row.run is not None
        data = row.run.data
        own = 1 + (points - 1) * (1 - (data.false_input or 0)) / span  # as the run encodes them
        nets = row.run.activations(own)[:, 0] - (1 + (data.false_target or 0)) / 2
    nets = nets.reshape(x.shape)
    if nets.max() >= 0:
        ax.contourf(
            x, y, nets, [0, np.inf] if nets.any() else [-1, 1], colors=colour(1), alpha=0.15
        )
    if nets.min() < 0 < nets.max():
        ax.contour(x, y, nets, [0], colors="#222222", linewidths=1.6)
    _mark(ax, contest, row, *contest.points.T)
    ax.set(xlabel=contest.inputs[0], ylabel=contest.inputs[1], aspect="equal")
    ax.set(xticks=[low, 1], yticks=[low, 1], xlim=x[0, [0, -1]], ylim=y[[0, -1], 0])


def _draw_sums(ax: "Axes", contest: Contest, row: Row) -> None:
    nets = _sums(contest.points, row)
    _mark(ax, contest, row, nets, contest.fires.astype(int))
    ax.axvline(0, color="#222222", linewidth=1.6)
    left, right = np.array(ax.get_xlim()) + 0.08 * np.ptp(ax.get_xlim()) * np.array([-1, 1])
    ax.axvspan(0, right, color=colour(1), alpha=0.15, linewidth=0)
    ax.set(xlabel="distance from the plane", ylabel="target", yticks=[0, 1])
    ax.set(xlim=(left, right), ylim=(-0.6, 1.6))


def _sums(points: Any, row: Row) -> Any:
    """Return each point's weighted sum less the threshold, for weights scaled to length 1."""
    numbers = np.array([*(row.weights or ()), row.threshold], object)
    scaled = (numbers / (max(abs(numbers)) or 1)).astype(float)
    return (points @ scaled[:-1] - scaled[-1]) / (np.linalg.norm(scaled[:-1]) or 1)


def _mark(ax: "Axes", contest: Contest, row: Row, x: Any, y: Any) -> None:
    """Circles must fire and squares must not; a ring goes round each that is wrong."""
    size = 60 if len(x) <= 16 else 16
    groups: list[tuple[Any, dict[str, Any]]] = [
        (contest.fires, {"marker": "o", "color": colour(1), "s": size}),
        (~contest.fires, {"marker": "s", "color": colour(0), "s": size}),
        (np.isin(contest.labels, row.wrong), {"s": 4 * size, "fc": "none", "ec": "#222222"}),
    ]
    for chosen, style in groups:
        places = np.unique(np.column_stack([x, y])[chosen].round(2), axis=0)[:MOST_POINTS]
        ax.scatter(*places.T, zorder=3, clip_on=False, **style)
