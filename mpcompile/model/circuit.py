"""Logic as an and-inverter graph with latches."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mpcompile.errors import Error
from mpcompile.model.arrays import Bools, Ints, frozen
from mpcompile.model.immutable import Immutable
from mpcompile.model.names import checked_names, counted

FALSE, TRUE = 0, 1


class Circuit(Immutable):
    """Node 0 is false; then come the inputs, the latches, and the gates, each after its operands.

    A literal is twice a node, plus 1 if it is negated. One tick is one pattern: a latch holds
    `latch_initial` at the first, and from then on what `latch_next` was at the one before.
    `CircuitBuilder` makes circuits with constants folded and twins shared.
    """

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    gates: Ints  # (gates, 2): the literals that each gate ANDs
    output_literals: Ints
    dont_cares: Ints  # per output, a literal that is true where its value is free
    latch_next: Ints
    latch_initial: Bools
    labels: Mapping[str, int]  # names that the source gave to inner literals

    def __init__(
        self,
        inputs: Sequence[str],
        outputs: Sequence[str],
        gates: ArrayLike,
        output_literals: ArrayLike,
        *,
        dont_cares: ArrayLike | None = None,
        latch_next: ArrayLike = (),
        latch_initial: ArrayLike = (),
        labels: Mapping[str, int] | None = None,
    ) -> None:
        self._set(
            inputs=checked_names(inputs, "inputs"),
            outputs=checked_names(outputs, "outputs"),
            gates=frozen(gates, np.int32).reshape(-1, 2),
            output_literals=frozen(output_literals, np.int32),
            dont_cares=frozen([0] * len(outputs) if dont_cares is None else dont_cares, np.int32),
            latch_next=frozen(latch_next, np.int32),
            latch_initial=frozen(latch_initial, np.bool_),
            labels=dict(labels or {}),
        )
        if not self.outputs:
            raise Error("there are no outputs, so there is nothing to compute")
        if not len(self.outputs) == len(self.output_literals) == len(self.dont_cares):
            raise Error("a circuit needs one literal for each output")
        if len(self.latch_next) != len(self.latch_initial):
            raise Error("a circuit needs one initial value for each latch")
        own = np.arange(self.first_gate, self.node_count)[:, None]
        if ((self.gates < 0) | (self.gates >> 1 >= own)).any():
            raise Error("a gate must come after its operands")
        roots = np.concatenate([self.output_literals, self.dont_cares, self.latch_next])
        if roots.min() < 0 or roots.max() >> 1 >= self.node_count:
            raise Error("an output or a latch refers to a node that the circuit lacks")

    @property
    def latch_count(self) -> int:
        return len(self.latch_next)

    @property
    def first_gate(self) -> int:
        return 1 + len(self.inputs) + self.latch_count

    @property
    def node_count(self) -> int:
        return self.first_gate + len(self.gates)

    @property
    def has_memory(self) -> bool:
        return self.latch_count > 0

    def __repr__(self) -> str:
        sizes = {"input": self.inputs, "output": self.outputs, "gate": self.gates}
        latches = f", latches: {self.latch_count:,}" if self.has_memory else ""
        return f"<Circuit: {', '.join(counted(len(v), k) for k, v in sizes.items())}{latches}>"
