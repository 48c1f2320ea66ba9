"""Better circuits, by a walk through ABC's optimisers that keeps the best circuit it passes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis import scripts
from mpcompile.synthesis.columns import read_inputs
from mpcompile.synthesis.dont_cares import resubstitution
from mpcompile.synthesis.exact.search import MAX_SIZE
from mpcompile.synthesis.options import Options
from mpcompile.synthesis.rebuilding import rebuild
from mpcompile.synthesis.scripts import Move

Price = Callable[[Circuit], tuple[int, ...]]

FEW_GATES = 5
SMALL_GATES = 40  # what people type: the walk stops at the first move that gains nothing
RESTART_GATES = 3_000
COMPRESS_GATES = 60_000  # at effort 1; past this, the first pass is a quick one
WALK_GATES = 15_000  # at effort 1, the gates of all the moves of a walk together
STRAY = 1.03  # a walk goes on from a worse circuit while it is within this factor of the best


def optimise(circuit: Circuit, options: Options) -> Circuit:
    """Return a circuit with as few gates as can be found; its don't-cares are used up."""
    best = _without_dont_cares(circuit)
    if _is_tiny(best):
        return best
    options.progress("optimising gates", 0)
    is_large = len(best.gates) > options.effort * COMPRESS_GATES
    best = min(best, (scripts.QUICK if is_large else scripts.COMPRESS)(best), key=_size)
    if not options.effort:
        return best
    use_dont_cares = resubstitution(circuit)
    best = min(best, use_dont_cares(best), key=_size)
    if MAX_SIZE < len(best.gates) <= RESTART_GATES:
        inputs = len(read_inputs(best))
        restarts = [move(best) for move, most in scripts.RESTARTS.items() if inputs <= most]
        best = min([best, *restarts], key=_size)
    moves = [_then(move, use_dont_cares) for move in scripts.SHRINK]
    return _Walk("optimising gates", moves, _size, options).best_from(best)


def flatten(starts: Sequence[Circuit], price: Price, options: Options) -> Circuit:
    """Return the circuit of least price that trading gates for depth leads to."""
    price = cache(price)
    best = min(map(_without_dont_cares, starts), key=price)
    return _Walk("shortening paths", scripts.FLATTEN, price, options).best_from(best)


@dataclass
class _Walk:
    stage: str
    moves: Sequence[Move]
    price: Price
    options: Options

    def best_from(self, circuit: Circuit) -> Circuit:
        effort, gates = self.options.effort, len(circuit.gates)
        if _is_tiny(circuit):
            return circuit
        length = min(2 * effort * (effort + 1), effort**2 * WALK_GATES // (gates + 1))
        shallow = self.options.minimize == "latency"
        if shallow:
            length = max(length, 2)
        elif self.options.target != "gates":  # a longer search starts from here
            length = -(-length // 3)
        patience = max(2, 2 * effort) if gates > SMALL_GATES or shallow else max(1, effort - 1)
        best, least, idle = circuit, self.price(circuit), 0
        for step, move in zip(range(length), cycle(self.moves)):
            self.options.progress(self.stage, step / length)
            circuit = move(circuit)
            if (price := self.price(circuit)) < least:
                best, least, idle = circuit, price, 0
            elif (idle := idle + 1) >= patience:
                break
            elif any(now > STRAY * then for now, then in zip(price, least, strict=True)):
                circuit = best
        return best


def _is_tiny(circuit: Circuit) -> bool:
    """Whether to leave it to the exact search, which is then quicker than starting ABC."""
    return len(circuit.gates) <= FEW_GATES and len(read_inputs(circuit)) <= FEW_GATES


def _size(circuit: Circuit) -> tuple[int]:
    return (len(circuit.gates),)


def _then(first: Move, second: Move) -> Move:
    return lambda circuit: second(first(circuit))


def _without_dont_cares(circuit: Circuit) -> Circuit:
    return rebuild(circuit) if circuit.dont_cares.any() else circuit
