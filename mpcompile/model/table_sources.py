"""The names, values and cares of a truth table, from a bit string, arrays or a function."""

import inspect
import re
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mpcompile.errors import Error
from mpcompile.model.arrays import Bits, as_bits
from mpcompile.model.names import counted, fresh_name, listed
from mpcompile.model.table_rows import EITHER, Missing, check_width, fill_rows

Names = str | Sequence[str] | None  # a list, or text such as "a b c"
Parts = tuple[list[str], list[str], ArrayLike, ArrayLike]

_CODES = {False: 0, True: 1, None: EITHER}


def from_bits(bits: str | Mapping[str, str], inputs: Names) -> Parts:
    texts = list(bits.values()) if isinstance(bits, Mapping) else [bits]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise Error('give the bits as text, such as "0110", or as a dict of such texts')
    columns = [re.sub(r"[\s_]", "", text) for text in texts]
    rows = len(columns[0])
    for column in columns:
        if wrong := re.search("[^01xX-]", column):
            raise Error(f"row {wrong.start()} is {wrong[0]!r}; write 0, 1, or - for don't-care")
        if len(column) != rows or rows.bit_count() != 1:
            raise Error(
                f"{counted(len(column), 'bit')} cannot fill a column; each needs the same number, "
                "one for every row: 2, 4, 8, 16 and so on"
            )
    codes = np.frombuffer("".join(columns).encode(), np.uint8).reshape(-1, rows).T
    given = _input_names(inputs, rows.bit_length() - 1)
    outputs = list(bits) if isinstance(bits, Mapping) else _output_names(None, 1, given)
    return given, outputs, codes == ord("1"), (codes == ord("0")) | (codes == ord("1"))


def from_arrays(
    patterns: ArrayLike, targets: ArrayLike, inputs: Names, outputs: Names, missing: Missing
) -> Parts:
    given, wanted = _columns(patterns, "the patterns"), _columns(targets, "the targets")
    if len(given) != len(wanted) or not wanted.size:
        raise Error(
            f"there are {len(given):,} patterns and {len(wanted):,} targets; give a target for "
            "each pattern, and at least one"
        )
    names = _input_names(inputs, given.shape[1])
    results = _output_names(outputs, wanted.shape[1], names)
    filled = fill_rows(names, results, given, wanted, missing, "rows {} and {}".format)
    return names, results, *filled


def from_function(function: Callable[..., Any], inputs: Names, outputs: Names) -> Parts:
    names = _parameters(function) if inputs is None else _listed(inputs)
    check_width(len(names))
    keys, width, codes = None, 0, bytearray()
    for row in product((False, True), repeat=len(names)):
        answer = function(*row)
        if isinstance(answer, Mapping):
            keys = keys or list(answer)
            answer = [answer.get(key, "missing") for key in dict.fromkeys([*keys, *answer])]
        elif not isinstance(answer, tuple | list) and not np.ndim(answer):
            answer = [answer]
        width = width or len(answer)
        try:
            codes.extend(map(_CODES.__getitem__, answer))
        except (KeyError, TypeError):
            remedy = "return True, False or None for each output (use `not`: ~True is -2)"
            raise Error(f"the function gives {answer} at {row}; {remedy}") from None
        if len(answer) != width or not width:
            raise Error(f"the function gives {counted(len(answer), 'output')} at {row}")
    table = np.frombuffer(codes, np.uint8).reshape(-1, width)
    return names, _output_names(outputs or keys, width, names), table == 1, table != EITHER


def _parameters(function: Callable[..., Any]) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise Error(f"cannot see the parameters of {function!r}; give inputs=[...]") from None
    if any(p.kind is p.VAR_POSITIONAL for p in parameters):
        raise Error("the function takes any number of inputs; name them with inputs=[...]")
    return [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]


def _columns(values: ArrayLike, what: str) -> Bits:
    """Return (rows, columns) of bits. In an array with no 0, -1 is false."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise Error(f"the rows of {what} differ in length") from None
    if array.ndim not in (1, 2):
        raise Error(f"{what} must have the shape (rows, columns), not {array.shape}")
    if array.dtype.kind in "if" and (abs(array) == 1).all():
        array = array > 0
    return as_bits(array if array.ndim == 2 else array[:, None], what)


def _listed(names: str | Sequence[str]) -> list[str]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def _fitted(names: str | Sequence[str], count: int, what: str) -> list[str]:
    if len(found := _listed(names)) != count:
        shown = listed([*map(str, found)])
        raise Error(f"the values are for {counted(count, what)}, but the names are {shown}")
    return found


def _input_names(names: Names, count: int) -> list[str]:
    return [f"x{i + 1}" for i in range(count)] if names is None else _fitted(names, count, "input")


def _output_names(names: Names, count: int, inputs: list[str]) -> list[str]:
    if names is not None:
        return _fitted(names, count, "output")
    if count == 1:
        return [unnamed_output(inputs)]
    return [fresh_name(f"y{i + 1}", inputs) for i in range(count)]


def unnamed_output(taken: Container[str]) -> str:
    return fresh_name("out", taken) if "y" in taken else "y"
