"""A network's function as BLIF or AIGER. With memory, one clock tick is one pattern."""

from collections.abc import Iterator

from mpcompile.files import Content
from mpcompile.formats.aiger import write_aiger
from mpcompile.formats.spellings import Spellings
from mpcompile.lowering.networks import behaviour
from mpcompile.model.circuit import FALSE, Circuit
from mpcompile.model.network import Network

_NOT_IN_BLIF = r"[\s#]|\\$"


def write_netlist(net: Network, suffix: str) -> Content:
    circuit = behaviour(net)
    return _blif(circuit) if suffix == ".blif" else write_aiger(circuit, binary=suffix == ".aig")


def _blif(circuit: Circuit) -> Iterator[str]:
    spellings = Spellings(circuit.inputs + circuit.outputs, _NOT_IN_BLIF)
    inputs = [spellings.port(name) for name in circuit.inputs]
    # An output that is the input of the same name is one signal, and needs no table.
    through = {(name, 2 * node): inputs[node - 1] for node, name in enumerate(circuit.inputs, 1)}
    ports = list(zip(circuit.outputs, circuit.output_literals.tolist(), strict=True))
    outputs = [through.get(port) or spellings.port(port[0]) for port in ports]
    inner = (spellings.inner(f"n{node}") for node in range(1 + len(inputs), circuit.node_count))
    names = ["", *inputs, *inner]

    def table(name: str, *literals: int) -> str:
        if FALSE in literals:
            return f".names {name}\n"
        operands = [literal for literal in literals if literal > 1]
        sources = "".join(f"{names[literal >> 1]} " for literal in operands)
        cube = "".join("10"[literal & 1] for literal in operands)
        return f".names {sources}{name}\n{cube} 1\n"

    yield from spellings.notes("#")
    yield f".model network\n{' '.join(['.inputs', *inputs])}\n.outputs {' '.join(outputs)}\n"
    latches = zip(circuit.latch_next.tolist(), circuit.latch_initial.tolist(), strict=True)
    for node, (literal, initial) in enumerate(latches, 1 + len(inputs)):
        source = spellings.inner(f"{names[node]}_next")
        yield f".latch {source} {names[node]} {initial:d}\n{table(source, literal)}"
    for node, (a, b) in enumerate(circuit.gates.tolist(), circuit.first_gate):
        yield table(names[node], a, b)
    for name, port in zip(outputs, ports, strict=True):
        if port not in through:
            yield table(name, port[1])
    yield ".end\n"
