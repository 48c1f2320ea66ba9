"""A sheet of answers, one row for each student."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mpcompile.errors import Error
from mpcompile.model.names import counted, listed

_TITLES = {
    "weights": ("weights", "weight", "w"),
    "threshold": ("threshold", "theta", "θ", "t"),
    "bias": ("bias", "b", "w0"),
    "encoding": ("encoding",),
    "source": ("answer", "expression", "file", "network"),
}
_DECIMAL_COMMA = re.compile(r"[-+−]?(0,\d+|\d+,(?!\d{3}$)\d+)")  # 1,000 stays ambiguous
_NUMBERS = re.compile(r"[-+−\d\s.,;/()\[\]]*\d[\s.)\]]*")


class Answer(NamedTuple):
    labels: dict[str, str]  # the cells that are no part of the answer, such as a name
    fields: dict[str, Any]  # "source", or the arguments of `read_hand_set`
    fault: str = ""  # why the row cannot be read


class _Layout(NamedTuple):
    titles: Sequence[str]
    weights: list[int]  # a column for each input, if the sheet has those
    others: dict[str, int]


def read_answers(rows: Sequence[Sequence[str]], inputs: Sequence[str]) -> Iterator[Answer]:
    """Find the heading, or else take each row as a name, the weights and the threshold."""
    rows = [_trimmed(row) for row in rows if any(cell.strip() for cell in row)]
    layouts = ((place + 1, _layout(row, inputs)) for place, row in enumerate(rows))
    start, layout = next((found for found in layouts if found[1]), (0, None))
    if layout is None and rows and len(rows[0]) > 2 and _NUMBERS.fullmatch(rows[0][-1]):
        layout = _layout(["name", *_weight_titles(len(inputs)), "threshold"], inputs)
    if layout is None:
        expected = listed(_weight_titles(len(inputs)))
        raise Error(f"the sheet needs a heading such as: name, {expected}, threshold")
    if len(rows) == start:
        raise Error("the sheet has a heading, but no answers")
    return (_answer(row, layout) for row in rows[start:])


def _weight_titles(count: int) -> list[str]:
    return [f"w{i + 1}" for i in range(count)]


def _trimmed(row: Sequence[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while not cells[-1]:
        cells.pop()
    return cells


def _key(title: str) -> str:
    return re.sub(r"^weight(?=[^s])", "w", re.sub(r"[\s_()]", "", title.lower()))


def _layout(titles: Sequence[str], inputs: Sequence[str]) -> _Layout | None:
    keys = [_key(title) for title in titles]
    schemes = [_weight_titles(len(inputs)), [_key(f"w{x}") for x in inputs], [*map(_key, inputs)]]
    fitting = (s for s in schemes if set(s) <= set(keys) and len(set(s)) == len(s))
    weights = [keys.index(key) for key in next(fitting, [])]
    others = {
        field: place
        for place, key in enumerate(keys)
        for field, spellings in _TITLES.items()
        if key in spellings and place not in weights
    }
    if weights or "weights" in others or "source" in others:
        return _Layout(titles, weights, others)
    return None


def _answer(row: list[str], layout: _Layout) -> Answer:
    cells = row + [""] * (len(layout.titles) - len(row))
    used = {*layout.weights, *layout.others.values()}
    labels = {
        title or f"column {place + 1}": cells[place]
        for place, title in enumerate(layout.titles)
        if place not in used
    }
    if len(row) > len(layout.titles):
        fault = f"the row has {counted(len(row), 'cell')}, and should have {len(layout.titles)}"
        return Answer(labels, {}, fault)
    fields: dict[str, Any] = {f: cells[place] for f, place in layout.others.items() if cells[place]}
    for field in fields.keys() & {"threshold", "bias"}:
        fields[field] = _with_point(fields[field])
    if "encoding" in fields:
        fields["encoding"] = fields["encoding"].lower()
    if any(cells[place] for place in layout.weights):
        fields["weights"] = [_with_point(cells[place]) for place in layout.weights]
    return Answer(labels, fields, "" if fields.keys() & {"weights", "source"} else "no answer")


def _with_point(cell: str) -> str:
    return cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
