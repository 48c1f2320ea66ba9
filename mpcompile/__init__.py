"""Compile Boolean logic to McCulloch-Pitts neuron networks; simulate, train and prove them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mpcompile.api.comparing import compare as compare
    from mpcompile.api.compiling import compile as compile
    from mpcompile.api.drawing import diagram as diagram
    from mpcompile.api.marking import mark as mark
    from mpcompile.api.saving import save as save
    from mpcompile.api.simulating import evaluate as evaluate
    from mpcompile.api.simulating import evaluate_packed as evaluate_packed
    from mpcompile.api.simulating import simulate as simulate
    from mpcompile.api.sources import load as load
    from mpcompile.api.tabulating import table as table
    from mpcompile.api.tabulating import to_sympy as to_sympy
    from mpcompile.api.training import plot as plot
    from mpcompile.api.training import train as train
    from mpcompile.api.verifying import verify as verify
    from mpcompile.errors import Error as Error
    from mpcompile.errors import LimitError as LimitError
    from mpcompile.learning.comparison import Comparison as Comparison
    from mpcompile.learning.run import Run as Run
    from mpcompile.model.circuit import Circuit as Circuit
    from mpcompile.model.graph import from_networkx as from_networkx
    from mpcompile.model.layers import from_layers as from_layers
    from mpcompile.model.network import Network as Network
    from mpcompile.model.table import TruthTable as TruthTable
    from mpcompile.proof.verdict import Verdict as Verdict
    from mpcompile.simulation.trace import Trace as Trace

# Each name loads on first use, so that a small job waits only for what it needs.
_HOMES = {
    "api.comparing": ["compare"],
    "api.compiling": ["compile"],
    "api.drawing": ["diagram"],
    "api.marking": ["mark"],
    "api.saving": ["save"],
    "api.simulating": ["evaluate", "evaluate_packed", "simulate"],
    "api.sources": ["load"],
    "api.tabulating": ["table", "to_sympy"],
    "api.training": ["plot", "train"],
    "api.verifying": ["verify"],
    "errors": ["Error", "LimitError"],
    "learning.comparison": ["Comparison"],
    "learning.run": ["Run"],
    "model.circuit": ["Circuit"],
    "model.graph": ["from_networkx"],
    "model.layers": ["from_layers"],
    "model.network": ["Network"],
    "model.table": ["TruthTable"],
    "proof.verdict": ["Verdict"],
    "simulation.trace": ["Trace"],
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"mpcompile.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'mpcompile' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
