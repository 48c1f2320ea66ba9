"""The BENCH format of the ISCAS circuits."""

import re
from functools import partial

from mpcompile.formats.lines import Lines, quoted
from mpcompile.formats.netlists.covers import cover
from mpcompile.formats.netlists.signals import FUNCTIONS, Netlist
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import counted

_NAME = r"[^\s(),=]++"
_STATEMENT = re.compile(
    rf"(?:({_NAME})\s*+=\s*+)?((?i:LUT\s++0x[0-9a-f]++)|{_NAME})"
    rf"\s*+(?:\(\s*+({_NAME}(?:\s*+,\s*+{_NAME})*+)?\s*+\))?"
)
_SPELLINGS = {"BUFF": "BUF", "INV": "NOT"}
_OPERANDS = {"BUF": 1, "NOT": 1, "DFF": 1, "GND": 0, "VDD": 0}


def read_bench(lines: Lines) -> Circuit:
    netlist = Netlist(lines)
    for number, statement in lines.statements():
        match = _STATEMENT.fullmatch(statement)
        if not match or not (match[1] or (match[3] and match[2].upper() in ("INPUT", "OUTPUT"))):
            remedy = "write INPUT(a), OUTPUT(y) or y = AND(a, b), one to a line"
            raise lines.error(number, "this is no BENCH statement", remedy=remedy)
        name, word, operands = match.groups("")
        kind, sources = word.upper(), operands.replace(",", " ").split()
        if not name:
            for port in sources:
                (netlist.input if kind == "INPUT" else netlist.output)(port, number)
            continue
        if len(words := kind.split()) == 2:
            if (table := int(words[1], 16)).bit_length() > 1 << len(sources):
                raise lines.error(number, "this table has more rows than its inputs allow", word)
            netlist.gate(name, partial(_look_up, table), sources, number)
            continue
        kind = _SPELLINGS.get(kind, kind)
        if kind not in FUNCTIONS and kind != "DFF":
            remedy = f"the gates are {', '.join(FUNCTIONS)}, LUT and DFF"
            raise lines.error(number, f"there is no gate {quoted(word)}", word, remedy)
        if len(sources) != _OPERANDS.get(kind, len(sources) or 2):
            wanted = counted(_OPERANDS[kind], "input") if kind in _OPERANDS else "1 input or more"
            raise lines.error(number, f"{kind} takes {wanted}, not {len(sources)}", word)
        if kind == "DFF":
            netlist.latch(name, sources[0], False, number)
        else:
            netlist.gate(name, FUNCTIONS[kind], sources, number)
    return netlist.build()


def _look_up(table: int, builder: CircuitBuilder, sources: list[int]) -> int:
    """ABC's LUT: bit n of `table` is the value on pattern n, first source least significant."""
    rows = (n for n, bit in enumerate(f"{table:b}"[::-1]) if bit == "1")
    cubes = ["".join("01"[n >> i & 1] for i in range(len(sources))) for n in rows]
    return cover(builder, sources, cubes)
