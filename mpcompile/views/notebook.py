"""What Jupyter shows. However large an item is, its view stays short."""

from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from mpcompile.model.names import counted, listed
from mpcompile.model.network import Network
from mpcompile.model.table import TruthTable
from mpcompile.views.diagram import inline_svg, why_not_drawn
from mpcompile.views.grid import grid

if TYPE_CHECKING:
    from mpcompile.learning.comparison import Comparison
    from mpcompile.learning.run import Run
    from mpcompile.proof.verdict import Verdict
    from mpcompile.simulation.trace import Trace

MAX_ROWS, MAX_COLUMNS, MAX_NEURONS, MAX_CONNECTIONS, MAX_CONTESTS = 64, 40, 100, 400, 4


def bundle(item: Any) -> dict[str, str]:
    """Return the views of `item` by MIME type."""
    views = {"text/plain": repr(item)}
    if isinstance(item, Network) and _is_small(item):
        # Notebook viewers show an image even where they strip an <svg> from HTML.
        return views | {"image/svg+xml": inline_svg(item)}
    kind = next(cls.__name__ for cls in type(item).__mro__ if cls.__name__ in _HTML)
    return views | {"text/html": f'<div class="{_NO_MATHS}">{_HTML[kind](item)}</div>'}


def _is_small(net: Network) -> bool:
    parts = len(net.sources) + len(net.inputs) + len(net.outputs)
    return net.neuron_count <= MAX_NEURONS and parts <= MAX_CONNECTIONS


def _network(net: Network) -> str:
    facts = {
        "inputs": listed(net.inputs),
        "outputs": listed(net.outputs),
        "neurons": f"{net.neuron_count:,}",
        "connections": f"{len(net.sources):,}",
        "latency": net.latency,
        "period": net.period,
        "checked": net.checked or "no",
    }
    hint = why_not_drawn(net, asked=True) or "mp.diagram(net) draws it."
    return grid(["network", ""], facts.items(), ".html") + _paragraphs([hint])


def _table(table: TruthTable) -> str:
    total, outputs = len(table.values), table.outputs[:MAX_COLUMNS]
    shown = np.s_[:MAX_ROWS, :MAX_COLUMNS]
    answers = np.where(table.care[shown], table.values[shown].astype(str), "-")
    patterns = np.arange(len(answers))[:, None] >> np.arange(len(table.inputs))[::-1] & 1
    rows = [[*pattern, "→", *answer] for pattern, answer in zip(patterns, answers, strict=True)]
    cuts = _cut(len(rows), total, "row") + _cut(len(outputs), len(table.outputs), "output")
    return grid([*table.inputs, "", *outputs], rows, ".html") + cuts


def _trace(trace: "Trace") -> str:
    from mpcompile.views.traces.time_table import time_table

    ports = len(trace.network.inputs) + len(trace.network.outputs)
    if ports > MAX_COLUMNS or not trace.outputs.size:
        return _paragraphs([repr(trace), 'trace.outputs and trace["name"] hold its values.'])
    cuts = _cut(MAX_ROWS, trace.steps, "step") + _cut(1, trace.streams, "stream")
    return time_table(trace, ".html", steps=MAX_ROWS) + cuts


def _verdict(verdict: "Verdict") -> str:
    mark = {True: "✓", False: "✗", None: "?"}[verdict.equal]
    summary, *details = str(verdict).splitlines()
    text = escape("\n".join(details[:MAX_ROWS]))
    return (
        f"<p><strong>{mark} {escape(summary)}</strong></p>"
        + (f"<pre>{text}</pre>" if details else "")
        + _cut(MAX_ROWS, len(details), "line")
    )


def _run(run: "Run") -> str:
    from mpcompile.views.epoch_table import epoch_table
    from mpcompile.views.training import settings_line

    narrow = len(run.data.input_names) * len(run.data.output_names) <= MAX_COLUMNS // 3
    table = epoch_table(run, ".html", 12 if run.rule == "mlp" else MAX_ROWS) if narrow else ""
    title = f"<p><strong>{escape(settings_line(run))}</strong></p>"
    return title + table + _paragraphs([run.reason, *run.notes])


def _comparison(comparison: "Comparison") -> str:
    from mpcompile.views.report.page import summary_html

    parts = (summary_html(comparison, contest) for contest in comparison.contests[:MAX_CONTESTS])
    return "".join(parts) + _cut(MAX_CONTESTS, len(comparison.contests), "output")


def _cut(shown: int, total: int, noun: str) -> str:
    return _paragraphs([f"The first {shown} of {counted(total, noun)}."] * (shown < total))


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or MathJax would typeset a name such as $a$
_HTML: dict[str, Callable[[Any], str]] = {
    "Network": _network,
    "TruthTable": _table,
    "Trace": _trace,
    "Verdict": _verdict,
    "Run": _run,
    "Comparison": _comparison,
}
