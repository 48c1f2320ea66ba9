"""What a run answers across its inputs: regions over two inputs, a curve over one."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.learning.run import Run
from mpcompile.learning.values import floats
from mpcompile.views.plots.patterns import (
    colour,
    draw_patterns,
    kinds_of_target,
    legend_below,
    sample,
    window,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SAMPLES = 300


def draw_regions(ax: "Axes", run: Run) -> None:
    """Shade the plane by the answer; where that is no row's target, leave it white."""
    points = floats(run.data.inputs)
    every = points if run.test is None else np.vstack([points, floats(run.test.inputs)])
    low, high = window(every, 0.4 if len(points) <= 16 else 0.08)
    x, y = np.meshgrid(*np.linspace(low, high, SAMPLES).T)
    answers = run.answers(np.column_stack([x.ravel(), y.ravel()]))
    for i, code in enumerate(kinds_of_target(run.data)[0]):
        inside = (answers == code).all(axis=1).reshape(x.shape).astype(float)
        ax.contourf(x, y, inside, [0.5, 1.5], colors=[colour(i)], alpha=0.18)
    draw_patterns(ax, run.data, points)
    if run.test is not None:
        draw_patterns(ax, run.test, floats(run.test.inputs), test=True)
    ax.set(xlabel=run.data.input_names[0], ylabel=run.data.input_names[1], title="decision regions")
    legend_below(ax)


def draw_fit(ax: "Axes", run: Run) -> None:
    low, high = window(floats(run.data.inputs), 0.03)
    line = np.linspace(low, high, SAMPLES)
    ax.plot(line, run.activations(line), color=colour(1))[0].set_label("learned")
    for name, data, face in (("training", run.data, colour(0)), ("test", run.test, "none")):
        if data is not None:
            shown = sample(data)
            x = np.repeat(floats(shown.inputs), len(data.output_names))
            ax.scatter(
                x, floats(shown.targets), 16, facecolors=face, edgecolors=colour(0), label=name
            )
    ax.set(xlabel=run.data.input_names[0], ylabel=", ".join(run.data.output_names), title="fit")
    legend_below(ax)
