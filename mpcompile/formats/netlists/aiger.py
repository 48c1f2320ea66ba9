"""Reading AIGER 1.9 (Biere, Heljanko and Wieringa, 2011), ASCII and binary."""

import re
from itertools import islice

from mpcompile.errors import Error
from mpcompile.files import decode
from mpcompile.formats.aiger import unpack_gates
from mpcompile.formats.lines import Lines
from mpcompile.formats.netlists.aiger_parts import read_header, read_names, read_reset, read_rows
from mpcompile.formats.netlists.signals import FUNCTIONS, Function, Netlist
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import Circuit


def read_aiger(data: bytes, origin: str) -> Circuit:
    if data.startswith(b"aig "):
        return _read_binary(data, origin)
    return _read_ascii(Lines(decode(data), origin))


def _read_ascii(lines: Lines) -> Circuit:
    rest = ((number, line.strip()) for number, line in lines if line.strip())
    header = read_header(lines, *next(rest, (1, "")))
    inputs = read_rows(lines, rest, header, header.inputs, "inputs", 1)
    latches = read_rows(lines, rest, header, header.latches, "latches", 2, 3)
    outputs = read_rows(lines, rest, header, header.outputs + header.bad_states, "outputs", 1)
    gates = read_rows(lines, rest, header, header.gates, "AND gates", 3)
    input_names, output_names = read_names(lines, rest, header)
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
        initial = read_reset(lines, number, literal, reset)
        netlist.latch(driven(literal, number), next_value, initial, number)
    for (number, row), name in zip(outputs, output_names, strict=True):
        netlist.output(conjoin(f"line {number}", row, number), number, name)
    return netlist.build()


def _read_binary(data: bytes, origin: str) -> Circuit:
    first = data.partition(b"\n")[0].decode("latin-1")
    header = read_header(Lines(first, origin), 1, first.strip())
    if header.variables != header.inputs + header.latches + header.gates:
        problem = "the first number must be the sum of the inputs, latches and AND gates"
        raise Lines(first, origin).error(1, problem, str(header.variables))
    *head, body = data.split(b"\n", 1 + header.latches + header.outputs + header.bad_states)
    lines = Lines(b"\n".join(head).decode("latin-1"), origin)
    rest = islice(lines, 1, None)
    latches = read_rows(lines, rest, header, header.latches, "latches", 1, 2)
    outputs = read_rows(lines, rest, header, header.outputs + header.bad_states, "outputs", 1)
    try:
        gates, tail = unpack_gates(body, 1 + header.inputs + header.latches, header.gates)
    except Error as error:
        raise lines.refusal(str(error)) from None
    table = re.split(rb"(?m)^c$", tail, maxsplit=1)[0]
    if table and not table.endswith(b"\n"):
        raise lines.refusal("the file ends early, in its table of names")
    symbols = Lines(decode(table) if table else "", f"{origin}, table of names")
    input_names, output_names = read_names(symbols, iter(symbols), header)

    builder = CircuitBuilder()
    leaves = [builder.input(name) for name in input_names]
    for number, (_, *reset) in latches:
        leaves.append(builder.latch(read_reset(lines, number, 2 * len(leaves) + 2, reset)))
    literals = [half for leaf in (0, *leaves) for half in (leaf, leaf ^ 1)]
    for a, b in gates.tolist():
        literals += (literal := builder.and_(literals[a], literals[b])), literal ^ 1
    for latch, (_, row) in zip(leaves[header.inputs :], latches, strict=True):
        builder.connect(latch, literals[row[0]])
    return builder.build(
        {name: literals[row[0]] for name, (_, row) in zip(output_names, outputs, strict=True)}
    )


def _conjunction(flip_first: int, flip_last: int) -> Function:
    return lambda builder, operands: builder.and_(
        operands[0] ^ flip_first, operands[-1] ^ flip_last
    )
