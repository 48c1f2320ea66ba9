"""Named signals, defined in any order, and the circuit that they make."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mpcompile.formats.lines import Lines, quoted
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE, Circuit
from mpcompile.model.names import listed

MAX_PORTS = 1_000_000  # inputs, or outputs, that a header may promise

Function = Callable[[CircuitBuilder, list[int]], int]

FUNCTIONS: dict[str, Function] = {
    "AND": CircuitBuilder.all_,
    "OR": CircuitBuilder.any_,
    "XOR": CircuitBuilder.parity,
    "NAND": lambda builder, operands: builder.all_(operands) ^ 1,
    "NOR": lambda builder, operands: builder.any_(operands) ^ 1,
    "XNOR": lambda builder, operands: builder.parity(operands) ^ 1,
    "BUF": lambda _, operands: operands[0],
    "NOT": lambda _, operands: operands[0] ^ 1,
    "GND": lambda _, __: FALSE,
    "VDD": lambda _, __: TRUE,
}


class Gate(NamedTuple):
    function: Function
    sources: Sequence[str]
    line: int


class Netlist:
    """Each signal is driven once: by an input, a latch or a gate.

    A reader's own signals have a space in their names, which no name from a file has.
    """

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._builder = CircuitBuilder()
        self._driven_at: dict[str, int] = {}
        self._literals: dict[str, int] = {}
        self._gates: dict[str, Gate] = {}
        self._latches: list[tuple[int, str, int]] = []
        self._outputs: dict[str, tuple[str, int]] = {}
        self._clocks: dict[tuple[str, bool], int] = {}
        self._external: set[int] = set()  # literals that may be a clock
        self._unlisted: list[str] = []  # clocks that are not inputs

    def input(self, name: str, line: int, port: str | None = None) -> None:
        self._drive(name, line)
        self._literals[name] = self._builder.input(name if port is None else port)
        self._external.add(self._literals[name])

    def output(self, name: str, line: int, port: str | None = None) -> None:
        port = name if port is None else port
        if port in self._outputs:
            problem = f"the output {quoted(port)} is listed twice"
            raise self._lines.error(line, problem, port, "remove one, or give it another name")
        self._outputs[port] = name, line

    def latch(self, name: str, source: str, initial: bool, line: int) -> None:
        self._drive(name, line)
        self._literals[name] = literal = self._builder.latch(initial)
        self._latches.append((literal, source, line))

    def gate(self, name: str, function: Function, sources: Sequence[str], line: int) -> None:
        self._drive(name, line)
        self._gates[name] = Gate(function, sources, line)

    def clock(self, name: str, rising: bool, line: int) -> None:
        """Note what a latch is clocked by. A pattern is one tick, so all must tick together."""
        self._clocks.setdefault((name, rising), line)

    def clock_source(self, name: str, line: int) -> None:
        """Declare a clock that need not be among the inputs."""
        if name not in self._driven_at:
            self._drive(name, line)
            self._literals[name] = placeholder = self._builder.latch()  # dropped, as none reads it
            self._external.add(placeholder)
            self._unlisted.append(name)

    def _literal(self, name: str, line: int) -> int:
        """Return the literal of a signal that `line` reads, building the gates that it needs."""
        literals, path = self._literals, {}
        if name not in literals:
            path[name] = iter(self._gate(name, line).sources)
        while path:
            reader = next(reversed(path))
            gate = self._gates[reader]
            for source in path[reader]:
                if source not in literals:
                    if source in path:
                        raise self._cycle(list(path), source)
                    path[source] = iter(self._gate(source, gate.line).sources)
                    break
            else:
                literals[reader] = gate.function(self._builder, [literals[s] for s in gate.sources])
                path.popitem()
        return literals[name]

    def build(self, dont_cares: dict[str, str] | None = None) -> Circuit:
        """`dont_cares` maps an output to the signal that is true where its value is free."""
        for name, gate in self._gates.items():
            self._literal(name, gate.line)
        for latch, source, line in self._latches:
            self._builder.connect(latch, self._literal(source, line))
        if not self._outputs:
            raise self._lines.refusal("no outputs are declared, so there is nothing to compute")
        outputs = {port: self._literal(*signal) for port, signal in self._outputs.items()}
        self._check_clocking()
        return self._builder.build(
            outputs,
            {port: self._literals[name] for port, name in (dont_cares or {}).items()},
            {name: literal for name, literal in self._literals.items() if " " not in name},
        )

    def _check_clocking(self) -> None:
        remedy = "clock every register on one edge of one input, and use an enable for the rest"
        edges = {}
        for (name, rising), line in self._clocks.items():
            edges[edge := self._literal(name, line) ^ rising] = name
            if edge & ~1 not in self._external:
                raise self._lines.error(line, f"the clock {quoted(name)} is no input", name, remedy)
            if len(edges) > 1:
                raise self._lines.error(line, "this is a second clock or edge", name, remedy)
        clocks = {self._literals[name] >> 1: name for name in [*edges.values(), *self._unlisted]}
        if not clocks:
            return
        carriers = {name for name, literal in self._literals.items() if literal >> 1 in clocks}
        reads = [*self._outputs.values(), *((source, line) for _, source, line in self._latches)]
        for name, gate in self._gates.items():
            if name not in carriers:
                reads += ((source, gate.line) for source in gate.sources if source in carriers)
        for name, line in reads:
            if name in carriers:
                problem = (
                    f"the clock {quoted(clocks[self._literals[name] >> 1])} is also read as data"
                )
                raise self._lines.error(line, problem, name, "a pattern is one whole clock cycle")

    def _drive(self, name: str, line: int) -> None:
        if name in self._driven_at:
            problem = f"{quoted(name)} is driven twice, here and on line {self._driven_at[name]}"
            raise self._lines.error(line, problem, name, "remove one, or give it another name")
        self._driven_at[name] = line

    def _gate(self, name: str, line: int) -> Gate:
        if name not in self._gates:
            remedy = "check its spelling, or declare it as an input"
            raise self._lines.error(line, f"{quoted(name)} is used but never defined", name, remedy)
        return self._gates[name]

    def _cycle(self, path: list[str], start: str) -> Exception:
        cycle = path[path.index(start) :]
        named = [name for name in cycle if " " not in name] or cycle
        problem = f"a cycle with no latch runs through {listed(named)}"
        remedy = "break the cycle, or put a latch in it"
        return self._lines.error(self._gates[path[-1]].line, problem, start, remedy)
