"""A network of McCulloch-Pitts neurons."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mpcompile.display import Displayed
from mpcompile.errors import Error, LimitError
from mpcompile.model.arrays import Bools, Ints, frozen
from mpcompile.model.immutable import Immutable
from mpcompile.model.names import checked_names, counted, fresh_name, listed
from mpcompile.model.paths import NO_PATH, Paths, path_lengths, topological_order

if TYPE_CHECKING:
    import networkx

BIAS = 0
MAX_NEURONS = 10_000_000


class Network(Immutable, Displayed):
    """A neuron fires at step t+1 if the weighted sum of its sources at t reaches its threshold.

    Hold pattern k on the inputs for steps k*period to (k+1)*period - 1, and its answer is on the
    output neurons at step k*period + latency.

    Node 0 is the bias; then come the inputs and the neurons. Weights and thresholds are integers
    in units of 10**-places: int64 where no sum can overflow, else Python's own.
    """

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    neurons: tuple[str, ...]
    output_nodes: Ints
    starts: Ints  # neuron i has the connections starts[i] to starts[i + 1] - 1
    sources: Ints  # per connection, a node
    weights: NDArray[Any]  # per connection
    thresholds: NDArray[Any]  # per neuron
    initial: Bools  # per neuron, its value at step 0
    places: int
    latency: int
    period: int
    checked: str  # how the compile that made it checked it; no file holds this

    def __init__(
        self,
        *,
        inputs: Sequence[str],
        outputs: Sequence[str],
        neurons: Sequence[str],
        output_nodes: ArrayLike,
        starts: ArrayLike,
        sources: ArrayLike,
        weights: ArrayLike,
        thresholds: ArrayLike,
        initial: ArrayLike | None = None,
        places: int = 0,
        latency: int | None = None,
        period: int | None = None,
        checked: str = "",
    ) -> None:
        if len(neurons) > MAX_NEURONS:
            raise LimitError(f"{len(neurons):,} neurons are past the limit of {MAX_NEURONS:,}")
        names = checked_names((*inputs, *neurons), "inputs or neurons")
        self._set(
            inputs=names[: len(inputs)],
            neurons=names[len(inputs) :],
            outputs=checked_names(outputs, "outputs"),
            output_nodes=frozen(output_nodes, np.int64),
            starts=frozen(starts, np.int64),
            sources=frozen(sources, np.int32),
            initial=frozen(np.zeros(len(neurons)) if initial is None else initial, np.bool_),
            places=places,
            checked=checked,
        )
        self._set_numbers(weights, thresholds)
        self._check_wiring()
        for name, value, least in (("latency", latency, 0), ("period", period, 1)):
            if value is None:
                value = self.implied_timing[name]
            if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
                raise Error(f"the {name} must be a whole number from {least} up, not {value}")
            if value > MAX_NEURONS:
                raise LimitError(f"the {name} is past the limit of {MAX_NEURONS:,} steps")
            self._set(**{name: int(value)})

    def _set_numbers(self, weights: ArrayLike, thresholds: ArrayLike) -> None:
        arrays = [
            a if isinstance(a, np.ndarray) and a.dtype.kind == "i" else np.array(a, object)
            for a in (weights, thresholds)
        ]
        for array in arrays:
            if array.dtype == object and not set(map(type, array)) <= {int}:
                if not all(isinstance(number, Integral) for number in array):
                    raise Error("weights and thresholds are integers in units of 10**-places")
                array[:] = [int(number) for number in array]
        largest = max(max(int(a.max(initial=0)), -int(a.min(initial=0))) for a in arrays)
        fanin = int(np.diff(self.starts).max(initial=0))
        dtype = np.int64 if largest * (fanin + 1) < 2**62 else object
        self._set(weights=frozen(arrays[0], dtype), thresholds=frozen(arrays[1], dtype))

    def _check_wiring(self) -> None:
        if not self.outputs:
            raise Error("a network needs at least one output")
        if not (
            len(self.starts) - 1 == len(self.thresholds) == len(self.initial) == self.neuron_count
            and self.starts[0] == 0
            and self.starts[-1] == len(self.sources) == len(self.weights)
            and (np.diff(self.starts) >= 0).all()
            and len(self.output_nodes) == len(self.outputs)
        ):
            raise Error("the arrays of this network do not fit one another")
        for nodes in (self.sources, self.output_nodes):
            if ((nodes < 0) | (nodes >= self.node_count)).any():
                raise Error("a connection or an output refers to a node that the network lacks")
        if self.output_nodes.min() < self.first_neuron:
            name = self.outputs[self.output_nodes.argmin()]
            raise Error(f"the output {name!r} must be a neuron; pass it through a relay")
        if not np.diff(np.sort(self.targets * self.node_count + self.sources)).all():
            raise Error("a neuron reads one source twice; add the two weights")

    @property
    def neuron_count(self) -> int:
        return len(self.neurons)

    @property
    def first_neuron(self) -> int:
        return 1 + len(self.inputs)

    @property
    def node_count(self) -> int:
        return self.first_neuron + self.neuron_count

    @property
    def has_bias(self) -> bool:
        return bool((self.sources == BIAS).any())

    @property
    def targets(self) -> Ints:
        """Per connection, the node that it leads to."""
        return np.repeat(np.arange(self.first_neuron, self.node_count), np.diff(self.starts))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Per node, its id."""
        others = self.inputs + self.neurons
        return (fresh_name("bias", others), *others)

    def rows(self) -> Iterator[tuple[list[int], list[int], int]]:
        """Yield each neuron's sources, weights and threshold."""
        sources, weights = self.sources.tolist(), self.weights.tolist()
        for (a, b), threshold in zip(
            pairwise(self.starts.tolist()), self.thresholds.tolist(), strict=True
        ):
            yield sources[a:b], weights[a:b], threshold

    @property
    def _node_starts(self) -> Ints:
        return np.pad(self.starts, (self.first_neuron, 0))

    @cached_property
    def order(self) -> Ints | None:
        """All nodes, each after its sources; None if there is a cycle."""
        return topological_order(self._node_starts, self.sources)

    @cached_property
    def paths(self) -> Paths | None:
        """Per node, the lengths of the paths to it; None if there is a cycle."""
        if self.order is None:
            return None
        inputs = range(1, self.first_neuron)
        return path_lengths(self._node_starts, self.sources, self.order, inputs)

    @property
    def _span(self) -> tuple[int, int] | None:
        """The shortest and longest path from an input to an output, if there are such."""
        if self.paths is None:
            return None
        ends = self.output_nodes[self.paths.longest[self.output_nodes] != NO_PATH]
        if not len(ends):
            return None
        return int(self.paths.shortest[ends].min()), int(self.paths.longest[ends].max())

    @property
    def implied_timing(self) -> dict[str, int]:
        """The latency and period of this network when it states none."""
        shortest, longest = self._span or (0, 0)
        return {"latency": longest, "period": longest - shortest + 1}

    @cached_property
    def has_memory(self) -> bool:
        """Whether there is a cycle, or a path that brings an output some other pattern."""
        if (span := self._span) is None:
            return self.order is None
        return span[0] <= self.latency - self.period or span[1] > self.latency

    def to_networkx(self) -> "networkx.DiGraph":
        from mpcompile.model.graph import to_networkx

        return to_networkx(self)

    def _key(self) -> tuple[object, ...]:
        by_source = np.lexsort((self.sources, self.targets))
        arrays = self.output_nodes, self.starts, self.thresholds, self.initial
        links = self.sources[by_source], self.weights[by_source]
        timing = self.places, self.latency, self.period
        return self.inputs, self.outputs, self.neurons, timing, [a.tolist() for a in arrays + links]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.inputs, self.outputs, self.neuron_count, len(self.sources)))

    def __repr__(self) -> str:
        return (
            f"<Network: {listed(self.inputs, 4)} -> {listed(self.outputs, 4)}; "
            f"{counted(self.neuron_count, 'neuron')}, latency {self.latency}, period {self.period}>"
        )
