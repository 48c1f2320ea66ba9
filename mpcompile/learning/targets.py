"""What a caller's targets are: truth values, class labels or real numbers."""

from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.classes import coded
from mpcompile.learning.conventions import ENCODINGS
from mpcompile.learning.data import column_names, columns, recoded
from mpcompile.learning.settings import UNSUPERVISED, Settings
from mpcompile.learning.values import Array, false_level, is_missing, number, numeric
from mpcompile.model.names import counted

# A step at a net input of 0 needs targets on both sides of it, and a sigmoid cannot reach -1.
SUITED = {"adaline": "bipolar", "delta-sigmoid": "binary"}


def target_fields(targets: Any, rows: int, settings: Settings) -> dict[str, Any]:
    """Return the fields of a `Data` that describe its targets."""
    if targets is None:
        if settings.rule not in UNSUPERVISED:
            raise Error(f"the rule {settings.rule} needs targets; give (inputs, targets)")
        none = np.zeros((rows, 0))
        return {"targets": none, "output_names": (), "false_target": None, "single": False}
    cells, names = columns(targets, "y")
    if len(cells) != rows or not cells.size:
        raise Error(f"there are {counted(rows, 'row')} of inputs but {len(cells):,} of targets")
    encoding = settings.target_encoding or settings.encoding
    false = ENCODINGS[encoding or SUITED.get(settings.rule, "bipolar")]
    compact = settings.rule not in ("mlp", "associator")
    if len(names) == 1 and (settings.rule in UNSUPERVISED or are_words(cells[:, 0])):
        return coded(cells[:, 0], false, compact)

    values = numeric(cells, "the targets", names)
    given = level = false_level(values)
    if given is None and (settings.rule == "perceptron" or settings.decode):
        if len(names) > 1 or (values % 1 != 0).any():
            raise Error(
                "these targets must be 0/1, -1/1 or one column of class labels; "
                "for real values use the rule adaline or mlp"
            )
        return coded(values[:, 0].astype(np.int64), false, compact)
    suit = settings.rule in SUITED and not (settings.convention or encoding)
    if settings.target_encoding or (given is not None and (encoding or suit)):
        values, level = recoded(values, false, "the targets"), false
    return {
        "targets": values,
        "output_names": names,
        "false_target": level,
        "false_answer": given if suit else None,
        "single": len(names) == 1 and (np.ndim(targets) != 2 or bool(column_names(targets))),
    }


def are_words(cells: Array) -> bool:
    """Whether a column holds labels. With any number in it, a word is a slip, not a label."""
    if cells.dtype.kind not in "OU":
        return False
    present = [cell for cell in dict.fromkeys(cells.tolist()) if not is_missing(cell)]
    return bool(present) and not any(map(_is_number, present))


def _is_number(cell: Any) -> bool:
    try:
        number(cell, "")
    except Error:
        return False
    return True
