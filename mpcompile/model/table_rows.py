"""Filling in a truth table from a list of rows, in any order, with wildcards and gaps."""

from collections.abc import Callable, Sequence

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.model.arrays import Bits, Bools, Ints
from mpcompile.model.names import counted

EITHER = 2  # both values in an input, and don't-care in an output
MAX_TABLE_INPUTS = 24
MAX_TABLE_CELLS = 2**30
MAX_WILDCARD_CELLS = 2**32

Missing = int | str | None

# What the rows say about one output on one pattern, as flags.
_SAYS = np.array([0b101, 0b110, 0b100], np.uint8)
_ZERO, _ONE, _LISTED = 1, 2, 4


def check_width(inputs: int, remedy: str = "") -> None:
    if inputs > MAX_TABLE_INPUTS:
        raise LimitError(
            f"a truth table of {inputs:,} inputs has 2^{inputs} rows; "
            f"the limit is {MAX_TABLE_INPUTS} inputs{remedy}"
        )


def row_numbers(patterns: Bits) -> Ints:
    numbers = np.zeros(len(patterns), np.int32)
    for column in patterns.T:
        numbers += numbers + column
    return numbers


def fill_rows(
    inputs: Sequence[str],
    outputs: Sequence[str],
    patterns: Bits,
    answers: Bits,
    missing: Missing,
    places: Callable[[int, int], str],
) -> tuple[Bools, Bools]:
    """Return a table's values and cares. `places` names two rows, for a message."""
    if missing not in (None, 0, 1, "0", "1", "any"):
        raise Error(f"missing must be 0, 1 or 'any', not {missing!r}")
    check_width(len(inputs), "; give wider logic as equations or a PLA file")
    said = _gather(patterns, _SAYS[answers])
    if (clash := said == _ZERO | _ONE | _LISTED).any():
        row, output = divmod(int(clash.argmax()), len(outputs))
        case = [row >> i & 1 for i in reversed(range(len(inputs)))]
        covers = ((patterns == case) | (patterns == EITHER)).all(axis=1)
        a, b = sorted(int((covers & (answers[:, output] == bit)).argmax()) for bit in (0, 1))
        where = " ".join(f"{name}={bit}" for name, bit in zip(inputs, case, strict=True))
        raise Error(f"{places(a, b)} disagree on {outputs[output]} at {where}; correct one of them")
    absent = said[:, 0] == 0
    if missing is None and absent.any():
        for name, flags in zip(outputs, np.bitwise_or.reduce(said), strict=True):
            if (bits := flags & (_ZERO | _ONE)) in (_ZERO, _ONE):
                bit = int(bits == _ONE)
                raise Error(
                    f"{counted(int(absent.sum()), 'row')} of {len(said):,} left out, and {name} is "
                    f"never {1 - bit} on the others\n  add --missing {1 - bit} if it is {1 - bit} "
                    f"there, or --missing any if those rows do not matter (in Python, missing=...)"
                )
    if missing not in (None, "any"):
        said[absent] = _SAYS[int(missing or 0)]
    return said & _ONE != 0, said & (_ZERO | _ONE) != 0


def _gather(patterns: Bits, flags: Bits) -> Bits:
    inputs, outputs = patterns.shape[1], flags.shape[1]
    if outputs << inputs > MAX_TABLE_CELLS:
        raise LimitError(
            f"{outputs:,} outputs on 2^{inputs} rows are past the limit of 2^30 cells in a table"
        )
    said = np.zeros((1 << inputs, outputs), np.uint8)
    wild = (patterns == EITHER).any(axis=1)
    np.bitwise_or.at(said, row_numbers(patterns[~wild]), flags[~wild])
    cubes = np.unique(np.hstack([patterns[wild], flags[wild]]), axis=0)
    if outputs * (1 << (cubes[:, :inputs] == EITHER).sum(axis=1)).sum() > MAX_WILDCARD_CELLS:
        raise LimitError(
            "the wildcards stand for more than the limit of 2^32 cells; give the rows as a PLA file"
        )
    by_input = said.reshape([2] * inputs + [outputs])
    for cube in cubes:
        by_input[tuple(slice(None) if bit == EITHER else bit for bit in cube[:inputs])] |= cube[
            inputs:
        ]
    return said
