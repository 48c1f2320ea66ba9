"""The parts that AIGER's two forms share: the header, lines of literals and the names."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mpcompile.errors import LimitError
from mpcompile.formats.lines import Lines
from mpcompile.formats.netlists.signals import MAX_PORTS
from mpcompile.model.builder import MAX_GATES
from mpcompile.model.names import fresh_name

_HEADER = re.compile(r"a[ai]g(\s+[0-9]{1,30}){5,9}")
_NUMBERS = re.compile(r"[0-9]{1,18}(\s+[0-9]{1,18})*+")
_SYMBOL = re.compile(r"([ilob])([0-9]{1,18})\s+(.+)")

Row = tuple[int, list[int]]  # a line's number, and the literals on it


class Header(NamedTuple):
    variables: int
    inputs: int
    latches: int
    outputs: int
    gates: int
    bad_states: int = 0  # read as further outputs


def read_header(lines: Lines, number: int, line: str) -> Header:
    if not _HEADER.fullmatch(line):
        remedy = "an AIGER file starts with aag or aig and five numbers, as in: aag 3 2 0 1 1"
        raise lines.error(number, "this is no AIGER header", remedy=remedy)
    counts = [int(word) for word in line.split()[1:]]
    if any(counts[6:]):
        problem = "constraints, justice and fairness properties have no meaning in a network"
        raise lines.error(number, problem, remedy="write the file with plain outputs")
    header = Header(*counts[:6])
    for count, what, limit in (
        (header.gates + header.latches, "gates and latches", MAX_GATES),
        (header.inputs, "inputs", MAX_PORTS),
        (header.outputs + header.bad_states, "outputs", MAX_PORTS),
    ):
        if count > limit:
            raise LimitError(f"{lines.origin} promises {count:,} {what}; the limit is {limit:,}")
    return header


def read_rows(
    lines: Lines,
    rest: Iterator[tuple[int, str]],
    header: Header,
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


def read_names(
    lines: Lines, rest: Iterator[tuple[int, str]], header: Header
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


def read_reset(lines: Lines, number: int, latch: int, reset: list[int]) -> bool:
    """A latch that resets to its own literal has no initial value, and starts at 0."""
    if reset not in ([], [0], [1], [latch]):
        raise lines.error(number, f"this latch must start at 0, 1 or {latch}", str(reset[0]))
    return reset == [1]
