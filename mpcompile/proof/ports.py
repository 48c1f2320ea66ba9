"""Pairing the inputs and outputs of two sources."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mpcompile.errors import Error
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import listed
from mpcompile.model.network import Network


class Ports(NamedTuple):
    """The names under which a source's ports, in its own order, take part in a comparison."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


def paired(first: Circuit | Network, second: Circuit | Network, by_position: bool) -> Ports:
    """Return the ports of `second`, in the names of `first`.

    One source may lack inputs that the other has, as `a` beside `a or (a and b)`, and lone outputs
    pair whatever their names.
    """
    ours, theirs = Ports(first.inputs, first.outputs), Ports(second.inputs, second.outputs)
    if by_position:
        for kind, a, b in zip(Ports._fields, ours, theirs, strict=True):
            if len(a) != len(b):
                raise Error(
                    f"cannot match {kind} by position: the first has {len(a):,} ({listed(a)}), "
                    f"and the second {len(b):,} ({listed(b)})"
                )
        return ours
    if len(ours.outputs) == len(theirs.outputs) == 1:
        theirs = theirs._replace(outputs=ours.outputs)
    for kind, a, b in zip(Ports._fields, ours, theirs, strict=True):
        only = [absent(a, b), absent(b, a)]
        if all(only) or (any(only) and kind == "outputs"):
            sides = zip(("first", "second"), only, strict=True)
            raise Error(
                f"the names of the {kind} differ: "
                + ", and ".join(f"only the {side} has {listed(n)}" for side, n in sides if n)
                + "\n  give both the same names, or match them in order with --by-position"
            )
    return theirs


def absent(names: Sequence[str], others: Sequence[str]) -> list[str]:
    """Return those of `names` that are not among `others`."""
    known = set(others)
    return [name for name in names if name not in known]


def positions(names: Sequence[str], among: Sequence[str]) -> list[int]:
    """Return where each name stands, or -1."""
    places = {name: place for place, name in enumerate(among)}
    return [places.get(name, -1) for name in names]


def with_ports(circuit: Circuit, ports: Ports) -> Circuit:
    """Reorder ports by name. Inputs may be added, or dropped if nothing reads them."""
    inner = np.arange(circuit.node_count - 1 - len(circuit.inputs)) + len(ports.inputs)
    nodes = np.concatenate([[-1, *positions(circuit.inputs, ports.inputs)], inner]) + 1
    table = (2 * nodes[:, None] + [0, 1]).ravel()
    order = positions(ports.outputs, circuit.outputs)
    return Circuit(
        *ports,
        table[circuit.gates],
        table[circuit.output_literals[order]],
        dont_cares=table[circuit.dont_cares[order]],
        latch_next=table[circuit.latch_next],
        latch_initial=circuit.latch_initial,
    )
