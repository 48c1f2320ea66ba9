"""The training rows as points in the plane of two inputs."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.values import Array, Floats, floats, number_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555")
MARKERS = "so^DvPX"
MOST_POINTS = 2000


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def sample(data: Data) -> Data:
    """Return evenly spaced rows, as many as a plot has use for."""
    return data.take(slice(None, None, -(-len(data) // MOST_POINTS)))


def kinds_of_target(data: Data) -> tuple[Array, list[str]]:
    """Return the distinct targets, and a name for each."""
    if data.classes is not None and data.codes is not None:
        return data.codes, [f"class {label}" for label in data.classes]
    codes = np.unique(floats(data.targets), axis=0)
    return codes, [f"target {', '.join(map(number_text, code))}" for code in codes]


def draw_patterns(ax: "Axes", data: Data, points: Floats, test: bool = False) -> None:
    """Mark each row by its target; test rows are hollow."""
    step = -(-len(data) // MOST_POINTS)
    points, targets = points[::step], floats(data.targets[::step])
    size = 70 if len(points) <= 16 else 24 if len(points) <= 200 else 8
    for i, (code, name) in enumerate(zip(*kinds_of_target(data), strict=True)):
        x, y = points[(targets == code).all(axis=1)].T
        ax.scatter(
            x,
            y,
            size,
            marker=MARKERS[i % len(MARKERS)],
            facecolors="none" if test else colour(i),
            edgecolors=colour(i) if test else "white",
            linewidths=0.6,
            label=None if test else name,
            zorder=4,
        )


def window(points: Floats, margin: float) -> tuple[Floats, Floats]:
    """Return the low and high corners of a box around the points."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.where(high > low, margin * (high - low), np.maximum(1, margin * np.abs(high)))
    return low - room, high + room


def legend_below(ax: "Axes") -> None:
    ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=4.5,
        ncols=3,
        frameon=False,
        fontsize="small",
        columnspacing=1.2,
    )
