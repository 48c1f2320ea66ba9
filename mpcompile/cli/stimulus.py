"""Input values from the command line, as NAME=BITS or in a table."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mpcompile.api.stimuli import input_bits
from mpcompile.errors import Error, error_at
from mpcompile.model.arrays import Bits
from mpcompile.model.names import counted, listed


def typed_values(inputs: Sequence[str], words: Sequence[str]) -> Bits:
    """Read words such as x1=0110 as (rows, inputs)."""
    example = " ".join(shlex.quote(f"{name}=0110") for name in inputs[:3]) + " ..." * (
        len(inputs) > 3
    )
    if not words:
        raise Error(f"give values for the inputs, as in {example}, or a table with --stimulus FILE")
    columns = {}
    for word in words:
        name, _, text = word.rpartition("=")
        bits = re.sub(r"[\s,_]", "", text)
        if not name or not bits:
            raise Error(f"cannot read {word!r} as an input and its values; write {example}")
        if wrong := re.search(r"[^01\s,_]", text):
            column = len(name) + 1 + wrong.start()
            raise error_at(f"the values of {name} must be 0 or 1", word, column, column + 1)
        if name in columns:
            raise Error(f"values for {name} are given twice; keep one")
        columns[name] = np.frombuffer(bits.encode(), np.uint8) - np.uint8(ord("0"))
    return input_bits(inputs, columns, "the values")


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
