"""The order of the rows, and which of them are held back for testing."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from mpcompile.errors import Error
from mpcompile.learning.data import Data, columns, recoded
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import numeric
from mpcompile.model.names import counted


def ordered(data: Data, order: Any, settings: Settings) -> Data:
    if isinstance(order, str) and order in ("up", "down"):
        return data if order == "up" else data.take(slice(None, None, -1))
    if isinstance(order, str) and order == "shuffle":
        return data.take(np.random.default_rng(settings.seed).permutation(len(data)))
    words = order.replace(",", " ").split() if isinstance(order, str) else np.ravel(order).tolist()
    width = len(data.input_names)
    if all(isinstance(w, str) and len(w) == width and set(w) <= {"0", "1"} for w in words):
        rows = {"".join(map(str, row)): i for i, row in enumerate((data.inputs == 1) * 1)}
    else:
        rows = {str(i): i for i in range(len(data))}
    places = [rows.get(str(word), -1) for word in words]
    needed = set(np.flatnonzero(data.care.any(axis=1)).tolist())
    if -1 in places or len(set(places)) < len(places) or not needed <= set(places):
        raise Error(
            "order must be up, down, shuffle, or every row once: as bits such as 11,10,01,00, "
            f"or as numbers from 0 to {len(data) - 1}"
        )
    return data.take(places)


def split(data: Data, settings: Settings) -> tuple[Data, Data | None]:
    """Return the training rows and the test rows, which are a share of them or given apart."""
    test = settings.test
    if test is None:
        return data, None
    if isinstance(test, Real):
        count = round(float(test) * len(data)) if 0 < float(test) < 1 else 0
        if not 0 < count < len(data):
            raise Error(f"test={test} must leave some of {counted(len(data), 'row')} on each side")
        held = np.random.default_rng(settings.seed).permutation(len(data)) < count
        return data.take(~held), data.take(held)
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise Error("test must be a share such as 0.25, or a pair (inputs, targets)")
    inputs, _ = data.patterns(test[0], "the test inputs")
    targets, _ = columns(test[1], "y")
    if data.classes is not None and data.codes is not None:
        matches = targets[:, :1].astype(str) == data.classes.astype(str)
        if len(strange := targets[~matches.any(axis=1)]):
            raise Error(f"the test class {str(strange[0, 0])!r} is not among the training targets")
        targets = data.codes[matches.argmax(axis=1)]
    targets = numeric(targets, "the test targets")
    if targets.shape != (shape := (len(inputs), len(data.output_names))) or not len(inputs):
        raise Error(f"the test targets need the shape {shape}, not {targets.shape}")
    if data.false_target is not None:
        targets = recoded(targets, data.false_target, "the test targets")
    return data, replace(data, inputs=inputs, targets=targets, care=np.ones(shape, bool))
