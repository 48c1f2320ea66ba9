"""Annealing as a move from one circuit to another of the same function."""

from inspect import getmembers, isfunction

from mpcompile.jit import compiled
from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.annealing import moves, window, wiring

SWEEPS = 120
HOT, COLD = 0.3, 0.1  # in gates; any hotter, and shared gates come apart faster than they are found
SEED = 1


def anneal(circuit: Circuit) -> Circuit:
    """Return a circuit without latches or don't-cares rewired, mostly to fewer gates."""
    helpers = {f for module in (moves, window, wiring) for _, f in getmembers(module, isfunction)}
    sweep = compiled(moves.sweep, *helpers, _nrt=False, error_model="numpy")
    g = wiring.wiring_of(circuit)
    sweep(g, window.blank_window(g), SWEEPS, HOT, COLD, SEED)
    return wiring.circuit_of(g, circuit)
