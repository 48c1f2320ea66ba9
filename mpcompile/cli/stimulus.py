"""Input values from the command line, as NAME=BITS or in a table."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mpcompile.api.stimuli import input_bits
from mpcompile.errors import Error, error_at
from mpcompile.model.arrays import Bits
from mpcompile.model.names import counted, listed, natural_key


def typed_values(inputs: Sequence[str], words: Sequence[str]) -> Bits:
    """Read words such as x1=0110, or a=5,200 for a bus, as (rows, inputs)."""
    example = " ".join(shlex.quote(f"{name}=0110") for name in inputs[:3]) + " ..." * (
        len(inputs) > 3
    )
    if not words:
        raise Error(f"give values for the inputs, as in {example}, or a table with --stimulus FILE")
    columns: dict[str, Bits] = {}
    for word in words:
        name, _, text = word.rpartition("=")
        if not name or not text.strip(" ,_"):
            raise Error(f"cannot read {word!r} as an input and its values; write {example}")
        bus = [] if name in inputs else _bus(inputs, name)
        given = _bus_bits(name, bus, text) if bus else {name: _bits(name, text)}
        if twice := sorted(given.keys() & columns.keys()):
            raise Error(f"values for {twice[0]} are given twice; keep one")
        columns |= given
    return input_bits(inputs, columns, "the values")


def _bits(name: str, text: str) -> Bits:
    if wrong := re.search(r"[^01\s,_]", text):
        column = len(name) + 1 + wrong.start()
        raise error_at(f"the values of {name} must be 0 or 1", f"{name}={text}", column, column + 1)
    return np.frombuffer(re.sub("[^01]", "", text).encode(), np.uint8) - np.uint8(ord("0"))


def _bus(inputs: Sequence[str], name: str) -> list[str]:
    """Return the inputs name[0], name[1] and so on, from the lowest index up."""
    pattern = re.compile(rf"{re.escape(name)}\[[0-9]+\]")
    return sorted(filter(pattern.fullmatch, inputs), key=natural_key)


def _bus_bits(name: str, bus: list[str], text: str) -> dict[str, Bits]:
    """Read a number for each pattern; a negative one is in two's complement."""
    least, most = -(2 ** (len(bus) - 1)), 2 ** len(bus) - 1
    try:
        numbers = [int(word, 0) for word in text.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if not numbers or min(numbers) < least or max(numbers) > most:
        raise Error(
            f"{name} is a bus of {counted(len(bus), 'bit')}, so give it a number that fits for "
            f"each pattern, as in {name}=1,0x1,0b1; not {text[:40]!r}"
        )
    return {wire: np.array([n >> k & 1 for n in numbers], np.uint8) for k, wire in enumerate(bus)}


def file_values(inputs: Sequence[str], path: Path) -> Bits:
    """Read a table as (rows, inputs): by name if it has a header, and then other columns may be."""
    from mpcompile.formats.tables.cells import read_cells
    from mpcompile.formats.tables.words import bit_code

    cells = read_cells(path)
    header, width = cells.header or list(inputs), cells.codes.shape[1]
    if len(header) != width:
        raise Error(
            f"{path} has {counted(width, 'column')} and no header, but the inputs are "
            f"{listed(inputs)}; name the columns in its first row"
        )
    places = {name: column for column, name in enumerate(header)}
    if missing := [name for name in inputs if name not in places]:
        raise Error(f"{path} has no column for {listed(missing)}; its columns are {listed(header)}")
    if twice := [name for column, name in enumerate(header) if places[name] != column]:
        raise Error(f"{path} has two columns named {twice[0]!r}; rename one")
    columns = [places[name] for name in inputs]
    if (wrong := cells.where(lambda word: bit_code(word) not in (0, 1))[:, columns]).any():
        row, index = np.argwhere(wrong)[0].tolist()
        word = cells.words[cells.codes[row, columns[index]]]
        raise cells.error(row, f"{inputs[index]} must be 0 or 1, not {word[:40]!r}")
    return cells.where(lambda word: bit_code(word) == 1)[:, columns].view(np.uint8)
