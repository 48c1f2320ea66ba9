"""Class labels as the targets of several units."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.data import Data, default_names
from mpcompile.learning.values import Array, is_missing
from mpcompile.model.table import all_patterns

MAX_CLASSES = 100
MAX_CODED = 4  # classes that share two units; more get a unit each


def coded(labels: Array, false: int, compact: bool) -> dict[str, Any]:
    """Return the fields of a `Data` whose rows have these labels."""
    try:
        classes, places = np.unique(labels, return_inverse=True)
    except TypeError:
        classes, places = np.unique(labels.astype(str), return_inverse=True)
    for place, label in enumerate(classes):
        if is_missing(label) and label != "none":
            row = (places == place).argmax() + 1
            raise Error(f"the target of row {row} is missing; fill it in or leave the row out")
    if len(classes) > MAX_CLASSES:
        raise LimitError(
            f"the targets name {len(classes):,} classes, and the limit is {MAX_CLASSES}; "
            "is the right column the output?"
        )
    if len(classes) <= (MAX_CODED if compact else 2):
        bits = all_patterns(1 if len(classes) <= 2 else 2)[: len(classes)]
        names = default_names("y", bits.shape[1])
    else:
        bits, names = np.eye(len(classes), dtype=np.uint8), tuple(map(str, classes))
    codes = np.where(bits, 1, false)
    return {
        "targets": codes[places],
        "output_names": names,
        "false_target": false,
        "single": len(names) == 1,
        "classes": classes,
        "codes": codes,
    }


def codings(data: Data) -> Iterator[Data]:
    """Yield each way in which two units can share the classes, of which some may not separate."""
    yield data
    if data.codes is not None and data.codes.shape[1] == 2:
        for shift in (1, 2):
            codes = data.codes.copy()
            codes[:3] = np.roll(codes[:3], shift, axis=0)
            yield data.recoded_as(codes)
