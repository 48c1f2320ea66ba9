"""The arrays that the kernel works on."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]

# What a node is. A FIXED node may be read but not changed, and a HIDDEN one neither.
VACANT, FREE, FIXED, HIDDEN = range(4)
# The places in Region.counters.
SEED, WORK, STAMP, SLOT, CURSOR = range(5)

MAX_DIVISORS = 64
MAX_WINDOW = 24
MAX_CONFLICTS = 400
MITER_NODES = 3 * MAX_WINDOW + 3
UNSET = -1


class Rules(NamedTuple):
    max_fanin: int
    max_weight: int
    strict: bool  # McCulloch and Pitts' rules hold
    timed: bool  # a neuron reads only what fires before its `time`
    relays: bool  # and each step that a signal waits costs a neuron
    exhaustive: bool  # the pool holds every pattern, so there is nothing left to prove


class Region(NamedTuple):
    """Neurons that can be rewired in place.

    The nodes in `order` are real. After them comes room for a miter, and then for learned clauses.
    """

    inputs: int
    role: Array
    pinned: Array  # read from outside
    fanin: Array
    source: Array  # (nodes, width), heaviest first
    weight: Array
    threshold: Array
    fanout: Array
    reader: Array
    order: Array  # topological
    position: Array  # in `order`
    time: Array
    deadline: Array  # when a pinned node is first read from outside
    due: Array  # and when last
    values: Array  # (nodes, patterns): the pool of patterns, simulated
    sums: Array  # per pattern
    downstream: Array  # holds the stamp where a node depends on the one being refitted
    stack: Array
    counters: Array


class Fit(NamedTuple):
    """One neuron's refit: what it may read, what it must do, and the candidate found."""

    divisor: Array
    cost: Array
    chosen: Array  # per node, the stamp if it is a divisor or banned
    window: Array  # the neuron, and those of its readers that may mask a change
    twin: Array  # per node of the window, its copy in the miter
    wanted: Array  # per pattern: 1 must fire, -1 must not, 0 either
    sources: Array
    weights: Array
    saved: Array  # a neuron's sources and weights, to undo a move


class Simplex(NamedTuple):
    inverse: Array  # of the basis, transposed
    basic: Array  # per row: the divisor whose slack it is, or UNSET for a pattern
    amount: Array  # per row
    side: Array  # per divisor: 0 if its slack is basic, else the sign of its bound
    dual: Array  # per divisor: its weight
    column: Array


class Prover(NamedTuple):
    value: Array
    level: Array
    reason: Array
    place: Array  # on the trail
    trail: Array
    level_start: Array
    level_cursor: Array
    seen: Array
    activity: Array
    clause: Array
    signs: Array


class State(NamedTuple):
    rules: Rules
    region: Region
    fit: Fit
    simplex: Simplex
    prover: Prover
    tune: Array
