"""Compiling any source to a network."""

from collections.abc import Sequence
from types import EllipsisType
from typing import Any

from mpcompile.api.sources import as_circuit, read_source
from mpcompile.model.network import Network
from mpcompile.synthesis.driver import synthesize
from mpcompile.synthesis.options import Options, Progress


def compile(
    source: Any,
    target: str = Options.target,
    timing: str = Options.timing,
    *,
    optimize: bool = Options.optimize,
    effort: int = Options.effort,
    max_fanin: int | EllipsisType | None = Options.max_fanin,
    max_weight: int | None = Options.max_weight,
    minimize: str = Options.minimize,
    progress: Progress = Options.progress,
    outputs: Sequence[str] | None = None,
    missing: str | int | None = None,
    top: str | None = None,
) -> Network:
    """Return a network that computes `source`; its `checked` says how that was made sure.

    source: expression text, a sympy expression, a Path, a TruthTable, a Circuit or a Network
    target: "gates" (AND, OR, AND-NOT), "mp" (McCulloch and Pitts' rules) or "threshold"
    timing: "stream" (relays let patterns follow each other closely) or "hold" (no relays)
    optimize: False keeps the source's gates, with constants folded and twins shared
    effort: 0 to 9; more takes longer and gives smaller networks
    max_fanin, max_weight: limits for "mp" and "threshold"; None lifts one. Unless it is given,
        the fan-in is at most 16 for "threshold" and has no limit for "mp"
    minimize: "neurons" or "latency"
    progress: called now and then with the name of a stage and the share of it that is done
    outputs, missing, top: how to read the source, as for `load`
    """
    options = Options(target, timing, optimize, effort, max_fanin, max_weight, minimize, progress)
    logic = read_source(source, outputs=outputs, missing=missing, top=top).logic
    return synthesize(as_circuit(logic), options)
