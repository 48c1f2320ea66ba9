"""The decision line as it moves, with the weight vector as its normal."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.units.run import UnitRun
from mpcompile.learning.values import Floats, floats, number_text
from mpcompile.views.plots.patterns import draw_patterns, legend_below, window

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_LINES = 5
INK, GREEN, PINK = "#222222", "#009E73", "#CC79A7"


def draw_boundary(
    ax: "Axes", run: UnitRun, pattern: int | None = None, earlier: bool = True
) -> None:
    """`pattern` is the row, from 0, to project on the weight vector; `earlier` adds old lines."""
    points = floats(run.trainer.data.inputs)
    if pattern is not None and pattern not in range(len(points)):
        raise Error(f"pattern must be a row number from 0 to {len(points) - 1}, not {pattern!r}")
    low, high = window(points, 0.5 if len(points) <= 16 else 0.1)
    middle, reach = (low + high) / 2, float((high - low).max()) / 2
    draw_patterns(ax, run.data, points)
    stages = _stages(run) if earlier and len(run.data.output_names) == 1 else []
    for i, (label, weights) in enumerate(stages):
        shade = str(0.8 - 0.4 * i / len(stages))
        dashes = (0, (1 + 2 * i, 2))
        _line(ax, weights, middle, reach, color=shade, linestyle=dashes, linewidth=1.2, label=label)
    for unit, weights in enumerate(final := run.trajectory[-1]):
        label = run.data.output_names[unit] if len(final) > 1 else f"epoch {run.epochs:,}"
        style = ("-", "--", "-.", ":")[unit % 4]
        if not _line(
            ax, weights, middle, reach, color=INK, linewidth=2, linestyle=style, label=label
        ):
            ax.plot([], [], " ", label=f"{label}: no line")
            continue
        for edge in (-1, 1) if run.settings.dead_zone else ():
            moved = weights + np.array([0, 0, edge * float(run.settings.dead_zone)])
            _line(ax, moved, middle, reach, color=INK, linewidth=0.6)
        origin = np.zeros(2) if (np.abs(middle) < 0.6 * reach).all() else middle
        _normal(ax, weights, origin, middle, reach)
        if len(final) == 1:
            _projection(
                ax, weights, origin, points if pattern is None else points[[pattern]], reach
            )
    xlim, ylim = zip(middle - reach, middle + reach, strict=True)
    ax.set(xlim=xlim, ylim=ylim)
    scaled = ", scaled" if run.settings.scale else ""
    x, y = (name + scaled for name in run.data.input_names)
    ax.set(xlabel=x, ylabel=y, title="decision line", aspect="equal")
    ax.locator_params(nbins=5)
    legend_below(ax)


def _stages(run: UnitRun) -> list[tuple[str, Floats]]:
    """A few earlier weights: after each pattern of a short single pass, or else by epoch."""
    if run.epochs == 1 and len(run.data) <= MOST_LINES + 1:
        stages = [
            (f"pattern {i}", np.append(row.weights, row.get("bias", -row.get("threshold", 0))))
            for i, row in enumerate(run.history[:-1], 1)
        ]
    else:
        few = run.epochs <= MOST_LINES
        spread = np.geomspace(1, run.epochs, MOST_LINES, endpoint=False).round().astype(int)
        epochs = range(1, run.epochs) if few else np.unique(spread).tolist()
        stages = [(f"epoch {epoch:,}", run.trajectory[epoch, 0]) for epoch in epochs]
    lines: dict[tuple[float, ...], tuple[str, Floats]] = {}  # each once, and never the last
    for label, weights in [("", run.trajectory[-1, 0]), ("start", run.trajectory[0, 0]), *stages]:
        lines.setdefault(tuple((weights / (np.abs(weights).max() or 1)).round(3)), (label, weights))
    return list(lines.values())[1:]


def _unit_normal(weights: Floats) -> tuple[Floats, float]:
    """Return the direction of the weights, and how far along it the line lies."""
    length = np.hypot(*weights[:2])
    return weights[:2] / length, -weights[2] / length


def _line(ax: "Axes", weights: Floats, middle: Floats, reach: float, **style: Any) -> bool:
    """Draw where the net input is 0, and say whether there is such a line."""
    if not weights[:2].any():
        return False
    normal, offset = _unit_normal(weights)
    foot, along = middle + (offset - middle @ normal) * normal, np.array([-normal[1], normal[0]])
    ax.plot(*np.transpose([foot - 2 * reach * along, foot + 2 * reach * along]), **style)
    return True


def _normal(ax: "Axes", weights: Floats, origin: Floats, middle: Floats, reach: float) -> None:
    """Draw the weight vector's direction, standing on the line if that is in view."""
    normal, offset = _unit_normal(weights)
    foot = origin + (offset - origin @ normal) * normal
    tail = foot if (np.abs(foot - middle) < 0.7 * reach).all() else origin
    arrow = {"arrowstyle": "-|>", "color": GREEN, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(tail + 0.3 * reach * normal), tuple(tail), arrowprops=arrow, zorder=5)


def _projection(ax: "Axes", weights: Floats, origin: Floats, points: Floats, reach: float) -> None:
    """A pattern fires if its projection on the weight vector lies beyond the line.

    Of `points`, the one farthest from that vector shows it best.
    """
    normal, _ = _unit_normal(weights)
    axis = np.transpose([origin - 3 * reach * normal, origin + 3 * reach * normal])
    ax.plot(*axis, color=GREEN, linewidth=0.7, label=f"w = {_pair(weights[:2])}")
    shadows = origin + np.outer((points - origin) @ normal, normal)
    row = np.hypot(*(points - shadows).T).argmax()
    drop, label = np.transpose([points[row], shadows[row]]), f"projection of {_pair(points[row])}"
    ax.plot(*drop, "o:", color=PINK, markevery=[1], markersize=4, zorder=6, label=label)


def _pair(values: Floats) -> str:
    return f"({', '.join(number_text(value, 3) for value in values)})"
