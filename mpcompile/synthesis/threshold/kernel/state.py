"""The memory that the kernel works on.

It is one NumPy record, which compiled code passes as a single pointer. Passing the arrays one by
one would take most of the time of a call, and most of the time to compile.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
State: TypeAlias = Any  # records with the fields below
Region: TypeAlias = Any
Prover: TypeAlias = Any

# What a node is. A FIXED node may be read but not changed, and a HIDDEN one neither.
VACANT, FREE, FIXED, HIDDEN = range(4)
UNSET = -1

MAX_NEURONS, MAX_INPUTS, MAX_PATTERNS = 1000, 1400, 2048
MAX_DIVISORS = 64
MAX_WEIGHT = 2**20  # sums must fit 32 bits
MAX_WINDOW = 24
MAX_CONFLICTS = 400
MITER_NODES = 3 * MAX_WINDOW + 3

# The real nodes are followed by room for a miter, and then for learned clauses.
_SIMULATED = MAX_INPUTS + MAX_NEURONS + MITER_NODES
_NODES = _SIMULATED + MAX_CONFLICTS
_PAD = 8  # rows whose length is a power of two would compete for the same cache lines


def _ints(shape: tuple[int, ...], *names: str) -> list[Any]:
    return [(name, np.int64, shape) for name in names]


_RULES = [
    *_ints((), "max_fanin", "max_weight"),
    *_ints((), "strict"),  # McCulloch and Pitts' rules hold
    *_ints((), "timed"),  # a neuron reads only what fires before its `time`
    *_ints((), "relays"),  # and each step that a signal waits costs a neuron
    *_ints((), "exhaustive"),  # the pool holds every pattern, so there is nothing left to prove
]

_REGION = [  # neurons that can be rewired in place
    *_ints((), "inputs", "nodes", "patterns", "seed", "stamp"),
    *_ints((), "work"),  # done so far, in units of about a nanosecond
    *_ints((), "slot", "block"),  # where in the pool to put a counterexample, and to look first
    *_ints((_NODES,), "role", "fanin", "threshold", "fanout", "time", "stack"),
    *_ints((_NODES,), "order", "position"),  # a topological order, and its inverse
    *_ints((_NODES,), "pinned", "deadline", "due"),  # read from outside; when first; when last
    *_ints((_NODES,), "downstream"),  # the stamp, where a node depends on the one being refitted
    *_ints((_NODES, MAX_DIVISORS + _PAD), "source", "weight"),  # heaviest first
    *_ints((_SIMULATED, _NODES - MAX_INPUTS), "reader"),
    ("values", np.uint8, (_SIMULATED, MAX_PATTERNS + 8 * _PAD)),  # the pool, simulated
    ("sums", np.int32, (MAX_PATTERNS,)),
]

_FIT = [  # one neuron's refit
    *_ints((MAX_DIVISORS,), "divisor"),  # what it may read
    ("cost", float, (MAX_DIVISORS,)),
    *_ints((_NODES,), "chosen"),  # the stamp, where a node is a divisor or banned
    *_ints((MAX_WINDOW,), "window"),  # the neuron, and those readers that may mask a change
    *_ints((_NODES,), "twin"),  # per node of the window, its copy in the miter
    ("wanted", np.int8, (MAX_PATTERNS,)),  # 1 must fire, -1 must not, 0 either
    *_ints((MAX_DIVISORS,), "sources", "weights"),  # the candidate
    *_ints((2, MAX_DIVISORS), "saved"),  # a neuron's sources and weights, to undo a move
]

_SIMPLEX = [
    ("inverse", float, (MAX_DIVISORS, MAX_DIVISORS + _PAD)),  # of the basis, transposed
    *_ints((MAX_DIVISORS,), "basic"),  # per row: whose slack it is, or UNSET for a pattern
    *_ints((MAX_DIVISORS,), "side"),  # per divisor: 0 if its slack is basic, else its bound's sign
    *[(name, float, (MAX_DIVISORS,)) for name in ("amount", "dual", "column")],
]

_PROVER = [
    *_ints((_NODES,), "value", "level", "reason", "place", "seen", "activity"),
    *_ints((_NODES,), "trail", "level_start", "level_cursor", "clause", "signs"),
]

_PARTS = {"rules": _RULES, "region": _REGION, "fit": _FIT, "simplex": _SIMPLEX, "prover": _PROVER}
STATE = np.dtype(list(_PARTS.items()), align=True)
