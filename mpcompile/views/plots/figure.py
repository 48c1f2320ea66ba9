"""Which plots a run has, and the figure that holds them."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any

from mpcompile.errors import Error
from mpcompile.learning.memories.run import MemoryRun
from mpcompile.learning.run import Run
from mpcompile.learning.units.run import UnitRun
from mpcompile.views.figures import keep_text_plain, new_figure
from mpcompile.views.plots.boundary import draw_boundary
from mpcompile.views.plots.errors import draw_error
from mpcompile.views.plots.matrices import draw_recall, draw_weights
from mpcompile.views.plots.regions import draw_fit, draw_regions
from mpcompile.views.plots.surface import draw_surface, has_surface

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANEL_WIDTH, PANEL_HEIGHT = 4.6, 4.8
DRAWINGS: dict[str, Callable[..., None]] = {
    "boundary": draw_boundary,
    "regions": draw_regions,
    "fit": draw_fit,
    "recall": draw_recall,
    "error": draw_error,
    "surface": draw_surface,
    "weights": draw_weights,
}


def plot_kinds(run: Run) -> list[str]:
    """The plots that this run has, the most telling first."""
    plain = not (isinstance(run, UnitRun) and run.features.units)
    width = len(run.data.input_names) if plain and run.curves else 0
    plane = width == 2 and run.data.false_target is not None
    has = {
        "boundary": plane and isinstance(run, UnitRun),
        "regions": plane,
        "fit": width == 1,
        "recall": isinstance(run, MemoryRun) and bool(run.recall),
        "error": bool(run.curves),
        "surface": has_surface(run),
        "weights": run.weights is not None and bool(run.weight_sources),
    }
    return [kind for kind in DRAWINGS if has[kind]]


def plot_run(
    run: Run, kind: str | None = None, ax: "Axes | None" = None, **options: Any
) -> "Figure":
    """Draw one kind of plot, or with none named and no axes given, an overview."""
    kinds = plot_kinds(run)
    if not kinds:
        raise Error(f"the rule {run.rule} has no plot; save its table instead")
    if kind is not None and kind not in kinds:
        raise Error(f"this run has no plot {kind!r}; it has {', '.join(kinds)}")
    if kind or ax is not None or options:
        _check_options(kind := kind or kinds[0], options)
        ax = new_figure(PANEL_WIDTH + 0.6, PANEL_HEIGHT).subplots() if ax is None else ax
        DRAWINGS[kind](ax, run, **options)
        return _plain(ax)
    panels = [k for k in kinds if k != "regions" or "boundary" not in kinds]
    if "weights" in panels and run.curves:
        panels.remove("weights")
    if "surface" in panels and not isinstance(run, UnitRun):
        panels.remove("surface")  # two weights of many tell too little for an overview
    figure = new_figure(PANEL_WIDTH * len(panels), PANEL_HEIGHT + 0.3)
    for panel, axes in zip(
        panels, figure.subplots(1, len(panels), squeeze=False).flat, strict=True
    ):
        DRAWINGS[panel](axes, run)
    figure.suptitle(f"{run.rule}, {run.reason}", wrap=True)
    return keep_text_plain(figure)


def _check_options(kind: str, options: Mapping[str, Any]) -> None:
    known = list(signature(DRAWINGS[kind]).parameters)[2:]
    if strangers := [name for name in options if name not in known]:
        has = ", ".join(known) or "none"
        raise Error(f"the plot {kind} has no option {strangers[0]!r}; it has {has}")


def plot_race(runs: Mapping[str, Run], ax: "Axes | None" = None) -> "Figure":
    """Draw the error curves of several runs together."""
    if len({run.measure for run in runs.values()}) != 1 or not all(r.curves for r in runs.values()):
        raise Error("these runs do not share one measure of error; plot them one by one")
    ax = new_figure().subplots() if ax is None else ax
    for label, run in runs.items():
        draw_error(ax, run, str(label))
    if max(run.epochs for run in runs.values()) > 30 * min(run.epochs for run in runs.values()):
        ax.set_xscale("symlog", linthresh=1)
        ax.set_xlim(left=0)
    return _plain(ax)


def _plain(ax: "Axes") -> "Figure":
    """Keep names as text on these axes, and leave the rest of the user's figure alone."""
    legend = ax.get_legend()
    ticks = [*ax.get_xticklabels(), *ax.get_yticklabels()] if ax.images else []
    for text in [ax.xaxis.label, ax.yaxis.label, *ticks, *(legend.get_texts() if legend else [])]:
        text.set(parse_math=False, usetex=False)
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure
