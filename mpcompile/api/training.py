"""Training on any source, and plotting the run."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from mpcompile.api.datasets import as_rows
from mpcompile.api.sources import Logic, as_table, read_source
from mpcompile.errors import Error
from mpcompile.learning.preparing import check_inputs
from mpcompile.learning.run import Run
from mpcompile.learning.training import learn
from mpcompile.model.table import TruthTable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from mpcompile.simulation.trace import Trace


def train(
    source: Any,
    rule: str = "perceptron",
    convention: str | None = None,
    *,
    outputs: str | Sequence[str] | None = None,
    missing: int | str | None = None,
    top: str | None = None,
    as_written: bool = False,
    **settings: Any,
) -> Run:
    """Learn a Boolean function, or data given as (inputs, targets), a DataFrame or a file's path.

    Rules: perceptron, hebb, adaline, delta-sigmoid, mlp, backprop-step, associator, hopfield,
    hamming and scaling. Conventions: fausett (the default), hagan and gurney.

    A function's rows take the convention's encoding and order; data are taken as they stand.
    A table that holds only truth values is a function, unless `as_written`.

    Settings for one layer: rate, weights, bias (None for no bias), threshold, dead_zone, batch,
    tolerance, max_epochs, encoding, target_encoding, order, association, decode, scale, exact.
    For an MLP: hidden, activation, optimizer, rate, momentum, goal, restarts, seed, test, patience.
    For memories: probe, epsilon. `progress` is called with a stage and the share that is done.
    """
    rows = as_rows(source, rule, outputs, as_written)
    if rows is None:
        logic = read_source(source, outputs=outputs, missing=missing, top=top).to_tabulate
        return learn(_table(logic), rule, convention, **_with_units(settings))
    if missing is not None or top is not None:
        raise Error("missing and top apply to Boolean functions, and this source is read as data")
    return learn(rows, rule, convention, **_with_units(settings))


def _table(logic: Logic) -> TruthTable:
    if logic.has_memory:
        raise Error(
            "this logic has memory: one pattern can need different answers at different times, "
            "and these rules learn one answer for each pattern; name the earlier values as inputs "
            "of their own, or compile it instead"
        )
    check_inputs(len(logic.inputs))
    return as_table(logic)


def _with_units(settings: dict[str, Any]) -> dict[str, Any]:
    """Read the association units, each of which may be any source."""
    units = settings.get("association")
    if units is None or isinstance(units, bool):
        return settings
    sources = units if isinstance(units, list | tuple) else [units]
    return settings | {"association": [_table(read_source(unit).logic) for unit in sources]}


def plot(
    run: "Run | Sequence[Run] | Mapping[str, Run] | Trace",
    kind: str | None = None,
    ax: "Axes | None" = None,
    **options: Any,
) -> "Figure":
    """Return a matplotlib figure of a run, to restyle or save; with `ax`, draw on those axes.

    Kinds: boundary (options `pattern`, `earlier`), regions, fit, error, surface (option `weights`),
    weights and recall; by default an overview. Several runs, in a list or a dict from their labels,
    give their error curves together. A simulation's trace gives its raster (option `neurons`).
    """
    from mpcompile.simulation.trace import Trace
    from mpcompile.views.plots.figure import plot_race, plot_run

    if isinstance(run, Trace):
        from mpcompile.views.traces.raster import plot_raster

        if kind not in (None, "raster"):
            raise Error(f"a trace has no plot {kind!r}; it has raster")
        return plot_raster(run, ax, **options)
    if isinstance(run, Run):
        return plot_run(run, kind, ax, **options)
    runs: list[Any] = list(
        run.values()
        if isinstance(run, Mapping)
        else run
        if isinstance(run, list | tuple)
        else [run]
    )
    if not runs or not all(isinstance(each, Run) for each in runs):
        raise Error(
            "plot takes what train or simulate returns; to draw a network, use diagram or save"
        )
    if kind not in (None, "error") or options:
        raise Error("several runs share only the plot 'error'; draw others on axes of their own")
    labels = run if isinstance(run, Mapping) else [f"{i}: {r.rule}" for i, r in enumerate(runs, 1)]
    return plot_race(dict(zip(labels, runs, strict=True)), ax)
