"""From a truth table or a pair of arrays to encoded, ordered training and test rows."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.classes import coded
from mpcompile.learning.conventions import ENCODINGS
from mpcompile.learning.data import Data, column_names, default_names, recoded
from mpcompile.learning.settings import Settings
from mpcompile.learning.values import Array, false_level, is_missing, number, numeric
from mpcompile.model.names import checked_names, counted
from mpcompile.model.table import TruthTable

MAX_INPUTS = 20  # of a function, whose every row is presented
UNSUPERVISED = ("hopfield", "hamming", "scaling")


def table_data(table: TruthTable, settings: Settings) -> Data:
    """Encode and order the rows as the convention does, leaving out the don't-cares."""
    check_inputs(len(table.inputs))
    if not table.care.any():
        raise Error("every row is a don't-care, so there is nothing to learn")
    encoding = settings.encoding or settings.book.encoding
    usual = {"delta-sigmoid": "binary", "adaline": "bipolar"}.get(settings.rule, encoding)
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
    data = _ordered(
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
    patterns, names = _columns(inputs, "x")
    patterns = numeric(patterns, "the inputs", names)
    if not patterns.size:
        raise Error("the inputs are empty; give a row of numbers for each pattern")
    if settings.encoding:
        patterns = recoded(patterns, ENCODINGS[settings.encoding], "the inputs")
    fields = _target_fields(targets, len(patterns), settings)
    data = Data(
        inputs=patterns,
        care=np.ones(fields["targets"].shape, bool),
        input_names=names,
        false_input=false_level(patterns),
        encoded=bool(settings.encoding),
        **fields,
    )
    return data if settings.order is None else _ordered(data, settings.order, settings)


def _columns(values: Any, letter: str) -> tuple[Array, tuple[str, ...]]:
    """Return a matrix of the caller's cells, and its columns' names."""
    what = "the inputs" if letter == "x" else "the targets"
    names = column_names(values)
    if isinstance(series := getattr(values, "name", None), str) and not names:
        names = [series]
    try:
        array = (
            np.array(list(values.values())).T if isinstance(values, dict) else np.asarray(values)
        )
    except ValueError:
        raise Error(f"the rows or columns of {what} differ in length") from None
    if array.ndim not in (1, 2):
        raise Error(f"{what} must have a row for each pattern, but have the shape {array.shape}")
    array = array[:, None] if array.ndim == 1 else array
    return array, checked_names(names, "columns") or default_names(letter, array.shape[1])


def _target_fields(targets: Any, rows: int, settings: Settings) -> dict[str, Any]:
    if targets is None:
        if settings.rule not in UNSUPERVISED:
            raise Error(f"the rule {settings.rule} needs targets; give (inputs, targets)")
        none = np.zeros((rows, 0))
        return {"targets": none, "output_names": (), "false_target": None, "single": False}
    cells, names = _columns(targets, "y")
    if len(cells) != rows or not cells.size:
        raise Error(f"there are {counted(rows, 'row')} of inputs but {len(cells):,} of targets")
    encoding = settings.target_encoding or settings.encoding
    false = ENCODINGS[encoding or ("binary" if settings.rule == "delta-sigmoid" else "bipolar")]
    compact = settings.rule not in ("mlp", "associator")
    if len(names) == 1 and (settings.rule in UNSUPERVISED or are_words(cells[:, 0])):
        return coded(cells[:, 0], false, compact)
    values = numeric(cells, "the targets", names)
    if false_level(values) is None and (settings.rule == "perceptron" or settings.decode):
        if len(names) > 1 or (values % 1 != 0).any():
            raise Error(
                "these targets must be 0/1, -1/1 or one column of class labels; "
                "for real values use the rule adaline or mlp"
            )
        return coded(values[:, 0].astype(np.int64), false, compact)
    # ADALINE steps at a net input of 0, which 0/1 targets do not straddle.
    mend = (
        settings.rule == "adaline"
        and false_level(values) == 0
        and not (settings.convention or encoding)
    )
    if mend or settings.target_encoding or (encoding and false_level(values) is not None):
        values = recoded(values, false, "the targets")
    single = len(names) == 1 and (np.ndim(targets) != 2 or bool(column_names(targets)))
    fields = {"targets": values, "output_names": names, "false_target": false_level(values)}
    return fields | {"single": single, "binary_answers": mend}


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


def _ordered(data: Data, order: Any, settings: Settings) -> Data:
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
    targets, _ = _columns(test[1], "y")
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
