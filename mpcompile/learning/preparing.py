"""From a truth table or a pair of arrays to encoded, ordered rows."""

from typing import Any

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.conventions import ENCODINGS
from mpcompile.learning.data import Data, columns, recoded
from mpcompile.learning.rows import ordered
from mpcompile.learning.settings import Settings
from mpcompile.learning.targets import SUITED, target_fields
from mpcompile.learning.values import false_level, numeric
from mpcompile.model.table import TruthTable

MAX_INPUTS = 20  # of a function, whose every row is presented


def table_data(table: TruthTable, settings: Settings) -> Data:
    """Encode and order the rows as the convention does, leaving out the don't-cares."""
    check_inputs(len(table.inputs))
    if not table.care.any():
        raise Error("every row is a don't-care, so there is nothing to learn")
    encoding = settings.encoding or settings.book.encoding
    usual = SUITED.get(settings.rule, encoding)
    if settings.rule == "perceptron" and settings.book.name == "fausett":
        usual = "bipolar"  # his perceptron learns nothing from a target of 0
    false_input, false_target = ENCODINGS[encoding], ENCODINGS[settings.target_encoding or usual]
    data = Data(
        inputs=np.where(table.patterns, np.int8(1), np.int8(false_input)),
        targets=np.where(table.values, np.int8(1), np.int8(false_target)),
        care=table.care,
        input_names=table.inputs,
        output_names=table.outputs,
        false_input=false_input,
        false_target=false_target,
        single=len(table.outputs) == 1,
        encoded=True,
    )
    data = ordered(
        data, settings.book.order if settings.order is None else settings.order, settings
    )
    return data if table.care.all() else data.take(data.care.any(axis=1))


def check_inputs(count: int) -> None:
    if count > MAX_INPUTS:
        raise LimitError(
            f"training presents all 2^{count} rows of this function, and the limit is "
            f"{MAX_INPUTS} inputs; give a sample of its rows as data instead"
        )


def array_data(inputs: Any, targets: Any, settings: Settings) -> Data:
    """Take the rows as they are given, unless the settings ask for an encoding or an order."""
    patterns, names = columns(inputs, "x")
    patterns = numeric(patterns, "the inputs", names)
    if not patterns.size:
        raise Error("the inputs are empty; give a row of numbers for each pattern")
    if settings.encoding:
        patterns = recoded(patterns, ENCODINGS[settings.encoding], "the inputs")
    fields = target_fields(targets, len(patterns), settings)
    data = Data(
        inputs=patterns,
        care=np.ones(fields["targets"].shape, bool),
        input_names=names,
        false_input=false_level(patterns),
        encoded=bool(settings.encoding),
        **fields,
    )
    return data if settings.order is None else ordered(data, settings.order, settings)
