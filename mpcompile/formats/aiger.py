"""Writing AIGER, and the binary form's packing of gates.

A binary gate is two differences, own literal - larger operand and larger - smaller, each in
groups of seven bits, lowest first, with the top bit set in every byte but the last.
"""

import numpy as np

from mpcompile.errors import Error
from mpcompile.model.arrays import Ints
from mpcompile.model.circuit import Circuit

_SHIFTS = np.arange(0, 35, 7)


def write_aiger(circuit: Circuit, binary: bool = True, *, names: bool = True) -> bytes:
    """The format has no don't-cares, so each keeps the value that the gates give it."""
    inputs, first = len(circuit.inputs), circuit.first_gate
    counts = circuit.node_count - 1, inputs, circuit.latch_count, len(circuit.outputs)
    head = [" ".join(map(str, ["aig" if binary else "aag", *counts, len(circuit.gates)]))]
    if not binary:
        head += map(str, range(2, 2 * inputs + 1, 2))
    latches = zip(circuit.latch_next.tolist(), circuit.latch_initial.tolist(), strict=True)
    for node, (source, initial) in enumerate(latches, inputs + 1):
        head.append(("" if binary else f"{2 * node} ") + f"{source}{' 1' if initial else ''}")
    head += map(str, circuit.output_literals.tolist())
    own = 2 * np.arange(first, circuit.node_count)
    gates = np.column_stack([own, np.sort(circuit.gates)[:, ::-1]])
    if not binary:
        head += (f"{gate} {a} {b}" for gate, a, b in gates.tolist())
    ports = {"i": circuit.inputs, "o": circuit.outputs} if names else {}
    table = "".join(f"{kind}{i} {name}\n" for kind in ports for i, name in enumerate(ports[kind]))
    body = _pack(-np.diff(gates).ravel()) if binary else b""
    return "\n".join([*head, ""]).encode() + body + table.encode()


def _pack(numbers: Ints) -> bytes:
    shifted = numbers[:, None] >> _SHIFTS
    groups = shifted & 127 | (shifted > 127) << 7
    return groups[(shifted > 0) | (_SHIFTS == 0)].astype(np.uint8).tobytes()


def unpack_gates(data: bytes, first_gate: int, count: int) -> tuple[Ints, bytes]:
    """Return the operands of the `count` gates that `data` starts with, and what follows them."""
    octets = np.frombuffer(data, np.uint8)[: 2 * count * len(_SHIFTS)]
    bounds = np.append(0, np.flatnonzero(octets < 128)[: 2 * count] + 1)
    if len(bounds) <= 2 * count:
        found = (len(bounds) - 1) // 2
        raise Error(f"the file ends early: {count:,} AND gates promised, {found:,} found")
    starts, lengths = bounds[:-1], np.diff(bounds)
    numbers = np.zeros(2 * count, np.int64)
    for place, shift in enumerate(_SHIFTS):
        longer = lengths > place
        numbers[longer] |= (octets[starts[longer] + place] & 127).astype(np.int64) << shift
    own = 2 * np.arange(first_gate, first_gate + count)[:, None]
    gates = own - numbers.reshape(-1, 2).cumsum(axis=1)
    wrong = (gates < 0) | (gates >= own) | (lengths > len(_SHIFTS)).reshape(-1, 2)
    if wrong.any():
        raise Error(f"the file is damaged at AND gate {wrong.argmax() // 2 + 1:,} of {count:,}")
    return gates[:, ::-1], data[bounds[-1] :]
