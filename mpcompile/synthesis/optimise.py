"""Better circuits, by a walk through ABC's optimisers that keeps the best circuit it passes."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis import scripts
from mpcompile.synthesis.annealing.search import anneal
from mpcompile.synthesis.columns import read_inputs
from mpcompile.synthesis.dont_cares import resubstitution
from mpcompile.synthesis.exact.search import MAX_SIZE
from mpcompile.synthesis.options import Options
from mpcompile.synthesis.rebuilding import rebuild
from mpcompile.synthesis.scripts import Move

Price = Callable[[Circuit], tuple[int, ...]]

FEW_GATES = 5
SMALL_GATES = 8  # the exact search follows, so the walk need not linger
ANNEAL_GATES = 100  # at effort 2; fewer do not repay the wait for numba
MEDIUM_GATES = 2_500  # past this there are no restarts, and the walk has half the patience
COMPRESS_GATES = 60_000  # at effort 1; past this, the first pass is a quick one
QUICK_GATES = 150_000  # past this, it is the quickest
WALK_GATES = 15_000  # at effort 1, the gates of all the moves of a walk together
ANNEAL_WORK, MOVE_GATES = 7_000, 500  # the same with annealing, and what a move costs besides
STRAY = 1.03  # a walk goes on from a worse circuit while it is within this factor of the best


def optimise(circuit: Circuit, options: Options) -> Circuit:
    """Return a circuit with as few gates as can be found; its don't-cares are used up."""
    best = _without_dont_cares(circuit)
    if _is_tiny(best):
        return best
    options.progress("optimising gates", 0)
    best = min(best, _first_pass(len(best.gates), options.effort)(best), key=_size)
    if not options.effort:
        return best
    use_dont_cares = resubstitution(circuit)
    best = min(best, use_dont_cares(best), key=_size)
    if MAX_SIZE < len(best.gates) <= MEDIUM_GATES:
        inputs = len(read_inputs(best))
        restarts = [move(best) for move, most in scripts.RESTARTS.items() if inputs <= most]
        best = min([best, *restarts], key=_size)
    moves = [_then(move, use_dont_cares) for move in scripts.SHRINK]
    if _anneals(len(best.gates), options):
        moves = [_then(move, anneal) for move in moves]
    return _walk("optimising gates", best, moves, _size, options)


def flatten(starts: Sequence[Circuit], price: Price, options: Options) -> Circuit:
    """Return the circuit of least price that trading gates for depth leads to."""
    price = cache(price)
    best = min(map(_without_dont_cares, starts), key=price)
    return _walk("shortening paths", best, scripts.FLATTEN, price, options)


def _first_pass(gates: int, effort: int) -> Move:
    if gates <= effort * COMPRESS_GATES:
        return scripts.COMPRESS
    return scripts.QUICK if gates <= QUICK_GATES else scripts.QUICKEST


def _walk(
    stage: str, circuit: Circuit, moves: Sequence[Move], price: Price, options: Options
) -> Circuit:
    if _is_tiny(circuit):
        return circuit
    length, patience = _budget(len(circuit.gates), options)
    best, least, idle = circuit, price(circuit), 0
    for step, move in zip(range(length), cycle(moves)):
        options.progress(stage, step / length)
        circuit = move(circuit)
        if (now := price(circuit)) < least:
            best, least, idle = circuit, now, 0
        elif (idle := idle + 1) >= patience:
            break
        elif any(part > STRAY * lowest for part, lowest in zip(now, least, strict=True)):
            circuit = best
    return best


def _budget(gates: int, options: Options) -> tuple[int, int]:
    """Return the most moves of a walk, and the most in a row that may gain nothing."""
    effort = options.effort
    length = min(2 * effort * (effort + 1), effort**2 * WALK_GATES // (gates + 1))
    if options.minimize == "latency":
        return max(2, length), max(2, 2 * effort)
    if options.target != "gates":  # a longer search starts from here
        length = -(-length // 3)
    if _anneals(gates, options):  # a chance move may pay after many that did not
        return max(length, effort**2 * ANNEAL_WORK // (gates + MOVE_GATES)), 3 * effort
    if gates <= SMALL_GATES:
        return length, effort - 1
    return length, 2 * effort if gates <= MEDIUM_GATES else effort


def _anneals(gates: int, options: Options) -> bool:
    """Annealing heeds nothing but the count of gates, so it serves only where that is the goal."""
    goal = options.target, options.timing, options.minimize
    is_worthwhile = gates * (options.effort - 1) ** 2 >= ANNEAL_GATES
    return goal == ("gates", "hold", "neurons") and is_worthwhile


def _is_tiny(circuit: Circuit) -> bool:
    """Whether to leave it to the exact search, which is then quicker than starting ABC."""
    gates = len(circuit.gates)
    return gates <= 1 or (gates <= FEW_GATES and len(read_inputs(circuit)) <= FEW_GATES)


def _size(circuit: Circuit) -> tuple[int]:
    return (len(circuit.gates),)


def _then(first: Move, second: Move) -> Move:
    return lambda circuit: second(first(circuit))


def _without_dont_cares(circuit: Circuit) -> Circuit:
    return rebuild(circuit) if circuit.dont_cares.any() else circuit
