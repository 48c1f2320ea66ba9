"""Reading AIGER 1.9 (Biere, Heljanko and Wieringa, 2011), ASCII and binary."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mpcompile.errors import Error, LimitError
from mpcompile.files import decode
from mpcompile.formats.aiger import unpack_gates
from mpcompile.formats.lines import Lines
from mpcompile.formats.netlists.signals import FUNCTIONS, MAX_PORTS, Function, Netlist
from mpcompile.model.builder import MAX_GATES, CircuitBuilder
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import fresh_name

_HEADER = re.compile(r"a[ai]g(\s+[0-9]{1,30}){5,9}")
_NUMBERS = re.compile(r"[0-9]{1,18}(\s+[0-9]{1,18})*+")
_SYMBOL = re.compile(r"([ilob])([0-9]{1,18})\s+(.+)")

Row = tuple[int, list[int]]  # a line's number, and the literals on it


class _Header(NamedTuple):
    variables: int
    inputs: int
    latches: int
    outputs: int
    gates: int
    bad_states: int = 0  # read as further outputs


def read_aiger(data: bytes, origin: str) -> Circuit:
    if data.startswith(b"aig "):
        return _read_binary(data, origin)
    return _read_ascii(Lines(decode(data), origin))


def _read_ascii(lines: Lines) -> Circuit:
    rest = ((number, line.strip()) for number, line in lines if line.strip())
    header = _header(lines, *next(rest, (1, "")))
    inputs = _rows(lines, rest, header, header.inputs, "inputs", 1)
    latches = _rows(lines, rest, header, header.latches, "latches", 2, 3)
    outputs = _rows(lines, rest, header, header.outputs + header.bad_states, "outputs", 1)
    gates = _rows(lines, rest, header, header.gates, "AND gates", 3)
    input_names, output_names = _names(lines, rest, header)
    netlist = Netlist(lines)

    def driven(literal: int, number: int) -> str:
        if literal < 2 or literal & 1:
            raise lines.error(number, "only an even literal from 2 up can be defined", str(literal))
        return f"literal {literal}"

    def conjoin(name: str, literals: list[int], number: int) -> str:
        function = _conjunction(literals[0] & 1, literals[-1] & 1)
        netlist.gate(name, function, [f"literal {literal & ~1}" for literal in literals], number)
        return name

    netlist.gate("literal 0", FUNCTIONS["GND"], [], 1)
    for (number, (literal,)), name in zip(inputs, input_names, strict=True):
        netlist.input(driven(literal, number), number, name)
    for number, (literal, *operands) in gates:
        conjoin(driven(literal, number), operands, number)
    for number, (literal, source, *reset) in latches:
        next_value = conjoin(f"line {number}", [source], number)
        initial = _initial(lines, number, literal, reset)
        netlist.latch(driven(literal, number), next_value, initial, number)
    for (number, row), name in zip(outputs, output_names, strict=True):
        netlist.output(conjoin(f"line {number}", row, number), number, name)
    return netlist.build()


def _read_binary(data: bytes, origin: str) -> Circuit:
    first = data.partition(b"\n")[0].decode("latin-1")
    header = _header(Lines(first, origin), 1, first.strip())
    if header.variables != header.inputs + header.latches + header.gates:
        problem = "the first number must be the sum of the inputs, latches and AND gates"
        raise Lines(first, origin).error(1, problem, str(header.variables))
    *head, body = data.split(b"\n", 1 + header.latches + header.outputs + header.bad_states)
    lines = Lines(b"\n".join(head).decode("latin-1"), origin)
    rest = islice(lines, 1, None)
    latches = _rows(lines, rest, header, header.latches, "latches", 1, 2)
    outputs = _rows(lines, rest, header, header.outputs + header.bad_states, "outputs", 1)
    try:
        gates, tail = unpack_gates(body, 1 + header.inputs + header.latches, header.gates)
    except Error as error:
        raise lines.refusal(str(error)) from None
    table = re.split(rb"(?m)^c$", tail, maxsplit=1)[0]
    if table and not table.endswith(b"\n"):
        raise lines.refusal("the file ends early, in its table of names")
    symbols = Lines(decode(table) if table else "", f"{origin}, table of names")
    input_names, output_names = _names(symbols, iter(symbols), header)

    builder = CircuitBuilder()
    leaves = [builder.input(name) for name in input_names]
    for number, (_, *reset) in latches:
        leaves.append(builder.latch(_initial(lines, number, 2 * len(leaves) + 2, reset)))
    literals = [half for leaf in (0, *leaves) for half in (leaf, leaf ^ 1)]
    for a, b in gates.tolist():
        literals += (literal := builder.and_(literals[a], literals[b])), literal ^ 1
    for latch, (_, row) in zip(leaves[header.inputs :], latches, strict=True):
        builder.connect(latch, literals[row[0]])
    return builder.build(
        {name: literals[row[0]] for name, (_, row) in zip(output_names, outputs, strict=True)}
    )


def _header(lines: Lines, number: int, line: str) -> _Header:
    if not _HEADER.fullmatch(line):
        remedy = "an AIGER file starts with aag or aig and five numbers, as in: aag 3 2 0 1 1"
        raise lines.error(number, "this is no AIGER header", remedy=remedy)
    counts = [int(word) for word in line.split()[1:]]
    if any(counts[6:]):
        problem = "constraints, justice and fairness properties have no meaning in a network"
        raise lines.error(number, problem, remedy="write the file with plain outputs")
    header = _Header(*counts[:6])
    for count, what, limit in (
        (header.gates + header.latches, "gates and latches", MAX_GATES),
        (header.inputs, "inputs", MAX_PORTS),
        (header.outputs + header.bad_states, "outputs", MAX_PORTS),
    ):
        if count > limit:
            raise LimitError(f"{lines.origin} promises {count:,} {what}; the limit is {limit:,}")
    return header


def _rows(
    lines: Lines,
    rest: Iterator[tuple[int, str]],
    header: _Header,
    count: int,
    what: str,
    *sizes: int,
) -> list[Row]:
    rows = []
    for number, line in islice(rest, count):
        literals = [int(word) for word in line.split()] if _NUMBERS.fullmatch(line) else []
        if len(literals) not in sizes:
            problem = f"the header promises {count:,} {what}, but this line is not one of them"
            raise lines.error(number, problem, remedy=f"each is a line of {sizes[0]} literal(s)")
        if max(literals) >> 1 > header.variables:
            problem = f"the header allows no literal above {2 * header.variables + 1}"
            raise lines.error(number, problem, str(max(literals)))
        rows.append((number, literals))
    if len(rows) < count:
        raise lines.refusal(f"the file ends early: {count:,} {what} promised, {len(rows):,} found")
    return rows


def _names(
    lines: Lines, rest: Iterator[tuple[int, str]], header: _Header
) -> tuple[list[str], list[str]]:
    """Return the names of the inputs and of the outputs, from the symbol table or made up."""
    counts = {"i": header.inputs, "l": header.latches, "o": header.outputs, "b": header.bad_states}
    given: dict[tuple[str, int], str] = {}
    inputs, outputs = set[str](), set[str]()
    for number, line in rest:
        if line == "c" or line.startswith("c "):
            break
        if not line:
            continue
        match = _SYMBOL.fullmatch(line.strip())
        if not match or int(match[2]) >= counts[match[1]] or (match[1], int(match[2])) in given:
            remedy = "check the header's counts; after the gates come names, as in: i0 carry"
            raise lines.error(number, "the header promises no such line", remedy=remedy)
        taken = {"i": inputs, "l": set[str]()}.get(match[1], outputs)
        if match[3] in taken:
            raise lines.error(number, "two ports have this name", match[3], "rename one")
        taken.add(match[3])
        given[match[1], int(match[2])] = match[3]

    def named(kind: str, taken: set[str]) -> list[str]:
        places = range(counts[kind])
        return [given.get((kind, i)) or fresh_name(f"{kind}{i}", taken) for i in places]

    return named("i", inputs), named("o", outputs) + named("b", outputs)


def _initial(lines: Lines, number: int, latch: int, reset: list[int]) -> bool:
    """A latch that resets to its own literal has no initial value, and starts at 0."""
    if reset not in ([], [0], [1], [latch]):
        raise lines.error(number, f"this latch must start at 0, 1 or {latch}", str(reset[0]))
    return reset == [1]


def _conjunction(flip_first: int, flip_last: int) -> Function:
    return lambda builder, operands: builder.and_(
        operands[0] ^ flip_first, operands[-1] ^ flip_last
    )
