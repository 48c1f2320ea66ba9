"""A network as one web page to play with, which works offline."""

import html
import json
from importlib.resources import files
from string import Template

from mpcompile.errors import LimitError
from mpcompile.model.names import counted, listed
from mpcompile.model.network import Network
from mpcompile.model.numbers import decimal_text
from mpcompile.views.diagram import inline_svg

MAX_PAGE_STEPS = 2_000

_SCRIPTS = ("numbers", "network", "session", "picture", "tables", "editor", "controls")


def write_page(net: Network, title: str | None = None) -> str:
    if (steps := max(net.latency, net.period)) > MAX_PAGE_STEPS:
        raise LimitError(
            f"a page cannot wait {steps:,} steps for an answer (the limit is {MAX_PAGE_STEPS:,}); "
            "use `mpcompile simulate` for this network"
        )
    return Template(_part("page.html")).substitute(
        title=html.escape(
            str(title or "") or f"{listed(net.inputs, 4)} → {listed(net.outputs, 4)}"
        ),
        summary=f"{counted(net.neuron_count, 'neuron')}, latency {net.latency}, "
        f"period {net.period}",
        picture=inline_svg(net),
        style=_part("page.css"),
        # Without "<", no name can end the script element or open a comment in it.
        network=json.dumps(_description(net)).replace("<", "\\u003c"),
        script="\n".join(_part(f"{name}.js") for name in _SCRIPTS),
    )


def _part(name: str) -> str:
    return files("mpcompile.views.page_parts").joinpath(name).read_text("utf-8")


def _description(net: Network) -> dict[str, object]:
    """Numbers travel as text, because JavaScript would round them."""
    return {
        "names": net.names,
        "firstNeuron": net.first_neuron,
        "outputs": net.outputs,
        "outputNodes": net.output_nodes.tolist(),
        "starts": net.starts.tolist(),
        "sources": net.sources.tolist(),
        "weights": [decimal_text(weight, net.places) for weight in net.weights.tolist()],
        "thresholds": [decimal_text(value, net.places) for value in net.thresholds.tolist()],
        "initial": net.initial.astype(int).tolist(),
        "latency": net.latency,
        "period": net.period,
        "hasMemory": net.has_memory,
    }
