"""Synthesizable Verilog: from the cells that Yosys makes of it to a circuit."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from mpcompile.formats.lines import Lines, quoted
from mpcompile.formats.netlists.signals import FUNCTIONS, Function, Netlist
from mpcompile.formats.netlists.yosys import Module, elaborate, line_of
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE, Circuit

Bit = int | str  # a net's number, or one of the constants "0", "1", "x" and "z"

_CELLS: dict[str, tuple[Function, str]] = {  # the function, and the pins that it reads
    "$_BUF_": (FUNCTIONS["BUF"], "A"),
    "$_NOT_": (FUNCTIONS["NOT"], "A"),
    "$_AND_": (FUNCTIONS["AND"], "AB"),
    "$_OR_": (FUNCTIONS["OR"], "AB"),
    "$_XOR_": (FUNCTIONS["XOR"], "AB"),
    "$_XNOR_": (FUNCTIONS["XNOR"], "AB"),
    "$_MUX_": (lambda builder, operands: builder.ite(*operands), "SBA"),
}
_REFUSALS = {
    "$_DLATCH": ("is not always assigned, so it is a latch", "assign it in every branch"),
    "$_DFF": ("is set or reset asynchronously", "reset it inside always @(posedge clk) alone"),
    "$_ALDFF": ("is loaded asynchronously", "load it inside always @(posedge clk) alone"),
    "$_TBUF": ("can be z", "use a multiplexer in place of a tri-state driver"),
}


def read_verilog(lines: Lines, path: Path, top: str | None) -> Circuit:
    module = elaborate(lines, path, top)
    nets, netlist, pending = _Nets(module), Netlist(lines), list[tuple[Bit, Bit]]()
    inputs = set[Bit]()
    for name, port in module["ports"].items():
        line = line_of(net := module["netnames"][name])
        if port["direction"] == "inout":
            raise lines.error(line, f"{quoted(name)} is inout", name, "make it input or output")
        for bit, label in reversed(_labelled(name, net)):
            if port["direction"] == "input":
                netlist.input(nets.name(bit), line, label)
                inputs.add(bit)
            else:
                netlist.output(nets.name(bit), line, label)
                pending.append((bit, bit))
    if not pending:
        raise lines.refusal("the top module has no outputs", "pick another with --top")
    netlist.gate(nets.name("0"), FUNCTIONS["GND"], [], 0)
    netlist.gate(nets.name("1"), FUNCTIONS["VDD"], [], 0)

    # Only what an output depends on is judged: Yosys also makes latches of loop counters.
    seen: set[Bit] = {"0", "1"}
    pending += ((bit, bit) for bit in sorted(inputs))
    while pending:
        bit, wire = pending.pop()  # `wire` is the nearest that the user named
        if bit in seen:
            continue
        seen.add(bit)
        wire = bit if bit in nets.names else wire
        name, cells = nets.name(bit), nets.drivers[bit]
        if bit == "x":
            netlist.input(name, 0)
        elif len(cells) + (bit in inputs) > 1:
            raise nets.error(lines, wire, "is driven twice", "assign it in one place")
        elif cells:
            sources = _add_cell(lines, netlist, nets, cells[0], bit, wire)
            pending += ((source, wire) for source in sources)
        elif bit in nets.initial:
            netlist.gate(name, FUNCTIONS["BUF"], [nets.name(nets.initial[bit])], 0)
        elif bit == "z":
            raise nets.error(lines, wire, *_REFUSALS["$_TBUF"])
        elif bit not in inputs:
            raise nets.error(lines, wire, "is never driven", "check its spelling, or assign it")
    circuit = netlist.build()
    return _with_dont_cares(lines, circuit) if "x" in seen else circuit


class _Nets:
    """Per bit of a module: its name, its declaration's line, its initial value and its drivers."""

    def __init__(self, module: Module) -> None:
        self.names: dict[Bit, str] = {}
        self.initial: dict[Bit, str] = {}
        self.drivers: dict[Bit, list[dict[str, Any]]] = defaultdict(list)
        self._lines: dict[Bit, int] = {}
        taken = set()
        for name, net in module["netnames"].items():
            for bit, value in zip(
                net["bits"], net["attributes"].get("init", "")[::-1], strict=False
            ):
                if value in "01" and isinstance(bit, int):
                    self.initial[bit] = value
            for bit, label in [] if net["hide_name"] else _labelled(name, net):
                if isinstance(bit, int) and bit not in self.names and label not in taken:
                    self.names[bit], self._lines[bit] = label, line_of(net)
                    taken.add(label)
        for cell in module["cells"].values():
            for pin, direction in cell.get("port_directions", {}).items():
                for bit in cell["connections"][pin] if direction == "output" else []:
                    self.drivers[bit].append(cell)

    def name(self, bit: Bit) -> str:
        return self.names.get(bit) or f"{'net' if isinstance(bit, int) else 'constant'} {bit}"

    def line(self, bit: Bit) -> int:
        return self._lines.get(bit, 0)

    def error(self, lines: Lines, bit: Bit, problem: str, remedy: str, line: int = 0) -> Exception:
        name = self.name(bit)
        word = name.rpartition(".")[2].partition("[")[0]
        return lines.error(line or self.line(bit), f"{quoted(name)} {problem}", word, remedy)


def _labelled(name: str, net: dict[str, Any]) -> list[tuple[Bit, str]]:
    """Return each bit of a net with its name, from right to left of the declared range."""
    bits, low = net["bits"], net.get("offset", 0)
    if len(bits) == 1 and "single_bit_vector" not in net["attributes"] and not low:
        return [(bits[0], name)]
    indices = range(low, low + len(bits))[:: -1 if net.get("upto") else 1]
    return [(bit, f"{name}[{index}]") for bit, index in zip(bits, indices, strict=True)]


def _add_cell(
    lines: Lines, netlist: Netlist, nets: _Nets, cell: dict[str, Any], bit: Bit, wire: Bit
) -> list[Bit]:
    """Drive `bit` as `cell` does, and return the bits that it reads."""
    kind, pins, line = cell["type"], cell["connections"], line_of(cell) or nets.line(wire)
    if kind in _CELLS:
        function, order = _CELLS[kind]
        sources = [pins[pin][0] for pin in order]
        netlist.gate(nets.name(bit), function, [*map(nets.name, sources)], line)
        return sources
    if kind in ("$_DFF_P_", "$_DFF_N_"):
        netlist.latch(nets.name(bit), nets.name(pins["D"][0]), nets.initial.get(bit) == "1", line)
        netlist.clock(nets.name(pins["C"][0]), kind == "$_DFF_P_", line)
        return pins["D"] + pins["C"]
    unknown = f"comes from {kind.lstrip('$')}, which has no gates", "write it another way"
    problem, remedy = next((v for k, v in _REFUSALS.items() if kind.startswith(k)), unknown)
    raise nets.error(lines, wire, problem, remedy, line)


def _with_dont_cares(lines: Lines, circuit: Circuit) -> Circuit:
    """Take x, the last input, out: an output is free where it changes with x. Registers take 0."""
    builder = CircuitBuilder()
    inputs = [builder.input(name) for name in circuit.inputs[:-1]]
    latches = [builder.latch(initial) for initial in circuit.latch_initial.tolist()]
    low, high = (builder.include(circuit, [*inputs, x, *latches]) for x in (FALSE, TRUE))
    for latch, source in zip(latches, circuit.latch_next.tolist(), strict=True):
        builder.connect(latch, low[source])
    outputs = dict(zip(circuit.outputs, circuit.output_literals.tolist(), strict=True))
    free = {name: builder.xor(low[literal], high[literal]) for name, literal in outputs.items()}
    for name, literal in free.items():
        if literal == TRUE:
            raise lines.refusal(f"the output {quoted(name)} is always x", "assign it a value")
    labels = {name: low[literal] for name, literal in circuit.labels.items()}
    return builder.build({name: low[literal] for name, literal in outputs.items()}, free, labels)
