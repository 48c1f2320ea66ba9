"""The error by epoch."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.learning.run import Run
from mpcompile.learning.values import floats
from mpcompile.views.plots.patterns import colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CEILING = 1e100  # a log axis cannot reach the largest double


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
    elif len(values) and values.max() > 100 * values.min():
        ax.set_yscale("log")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    starts = 1 if label else 1 + getattr(run, "restarts", 0)
    title = f"error, over {starts} starts" if starts > 1 else "error"
    ax.set(xlabel="epoch", ylabel=run.measure, title=title)
    if len(ax.lines) > 1:
        ax.legend(frameon=False, fontsize="small")
