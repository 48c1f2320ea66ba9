"""A trace as a picture: a row for each signal, and a spike at each step where it fires."""

from typing import TYPE_CHECKING, cast

import numpy as np

from mpcompile.errors import LimitError
from mpcompile.model.arrays import Bits
from mpcompile.model.network import Network
from mpcompile.simulation.trace import Trace
from mpcompile.views.figures import keep_text_plain, new_figure
from mpcompile.views.traces.signals import Neurons, Signals, answered, check_one_stream, signals

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_ROWS, MAX_VALUES = 500, 10**6
MAX_MARKED_STEPS = 120  # with more, the marks of the answers would hide the spikes
MAX_NAME = 30
INK, GREY, BLUE, PALE = "#1f2933", "#66717e", "#1558b0", "#d5dae0"
ROW_INCHES = 0.32


def plot_raster(trace: Trace, ax: "Axes | None" = None, neurons: Neurons = None) -> "Figure":
    """Return a matplotlib figure of the trace; with `ax`, draw on those axes."""
    check_one_stream(trace, "a picture")
    shown = signals(trace, neurons, MAX_VALUES, "a picture")
    if len(shown.names) > MAX_ROWS:
        raise LimitError(
            f"{len(shown.names):,} signals are past the limit of {MAX_ROWS} in a picture; "
            "write a .vcd file instead"
        )
    if ax is None:
        width = float(np.clip(1.5 + 0.35 * trace.steps, 4.5, 12))
        ax = new_figure(width, 1.2 + ROW_INCHES * len(shown.names)).subplots()
    _draw_frame(ax, shown, trace.steps)
    first = 0
    for group, colour in ((shown.inputs, GREY), (shown.hidden, INK), (shown.outputs, BLUE)):
        steps, rows = np.nonzero(shown.values[0, :, first : first + len(group)])
        thickness = float(np.clip(400 / max(1, trace.steps), 0.3, 2.5))
        style = {"markersize": 13, "markeredgewidth": thickness, "rasterized": len(rows) > 5000}
        ax.plot(steps, rows + first, "|", color=colour, **style)  # type: ignore[arg-type]
        if first and group:
            ax.axhline(first - 0.5, color=GREY, linewidth=0.6, linestyle=":")
        first += len(group)
    if trace.steps <= MAX_MARKED_STEPS:
        _mark_answers(ax, trace.network, shown.values[0])
    return keep_text_plain(cast("Figure", ax.get_figure(root=True)))


def _draw_frame(ax: "Axes", shown: Signals, steps: int) -> None:
    names = [n if len(n) <= MAX_NAME else f"{n[: MAX_NAME - 1]}…" for n in shown.names]
    ax.set(xlim=(-0.6, max(steps, 1) - 0.4), ylim=(len(names) - 0.5, -0.5), xlabel="step")
    ax.set_yticks(range(len(names)), names)
    ax.locator_params(axis="x", integer=True, min_n_ticks=1, nbins=32 if steps <= 32 else 12)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="y", color=PALE, linewidth=0.8)
    ax.set_axisbelow(True)
    ax.spines[["left", "right", "top"]].set_visible(False)


def _mark_answers(ax: "Axes", net: Network, values: Bits) -> None:
    """Number the patterns above the inputs, and box each answer under its pattern's number."""
    answers = answered(net, values[:, : len(net.inputs)])
    rows, outputs = values.shape[1], len(net.outputs)
    if not answers:
        return
    ax.set_ylim(rows + 0.2, -1.2)
    ax.set_yticks(
        [-0.85, *range(rows), rows - 0.1],
        ["pattern", *(label.get_text() for label in ax.get_yticklabels()), "answer to"],
    )
    labels, lines = ax.get_yticklabels(), ax.get_ygridlines()
    for end in (0, -1):
        labels[end].set(color=GREY, fontsize="small", fontstyle="italic")
        lines[end].set_visible(False)
    box = {"width": 0.7, "color": "#e3eefc", "edgecolor": BLUE, "linewidth": 0.5, "zorder": 0.6}
    ax.bar([*answers.values()], outputs - 0.16, bottom=rows - outputs - 0.42, **box)  # type: ignore[arg-type]
    every = 1 + len(answers) // 40
    for pattern, step in answers.items():
        start = pattern * net.period
        if net.period > 1:
            ax.axvline(start - 0.5, color=PALE, linewidth=0.8, zorder=0.5)
        if pattern % every == 0:
            for x, y in ((start + (net.period - 1) / 2, -0.85), (step, rows - 0.1)):
                ax.text(x, y, str(pattern), color=GREY, size="small", ha="center", va="center")
