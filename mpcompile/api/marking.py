"""Marking a whole class's answers against one function."""

import json
import re
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from mpcompile.api.file_kinds import looks_like_file_name
from mpcompile.api.sources import read_source
from mpcompile.api.verifying import as_side, verify_sides
from mpcompile.errors import Error
from mpcompile.formats.mpn import read_mpn
from mpcompile.formats.tables.cells import read_rows
from mpcompile.proof.answers import Answer, read_answers
from mpcompile.proof.sides import Side
from mpcompile.proof.verdict import Verdict
from mpcompile.proof.verifier import DEFAULT_BUDGET

_NEURON = re.compile(r"\w\s*=[^=>]*(>=|≥|\s[<>≤]=?\s*[-−]?[\d.])")
# A cell's line breaks arrive as spaces.
_LINE_END = re.compile(r"((?:>=|≥)\s*[-−+]?[\d.]+)[\s,]+(?=\w)")


class Mark(NamedTuple):
    labels: dict[str, str]  # the row's other cells, such as the student's name
    verdict: Verdict | None  # None if the row could not be read
    comment: str

    @property
    def result(self) -> str:
        if self.verdict is None:
            return "unreadable"
        if self.verdict.equal and self.verdict.timing:
            return "right if held"
        return {True: "right", False: "wrong", None: "undecided"}[self.verdict.equal]


def mark(
    source: Any,
    answers: str | PathLike[str],
    *,
    threshold: Any = None,
    bias: Any = None,
    encoding: str = "binary",
    by_position: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> list[Mark]:
    """Verify each row of the CSV, TSV or .xlsx file `answers` against `source`.

    A row holds weights with a threshold or a bias, or else an expression, neurons in .mpn form
    or the name of a file beside the sheet. `threshold`, `bias` and `encoding` serve the rows that
    give none.
    """
    first = source if isinstance(source, Side) else as_side(source, read_source(source), "the key")
    path = Path(answers)
    rows = read_rows(path)

    def verdict(answer: Answer) -> Verdict:
        if answer.fault:
            raise Error(answer.fault)
        fields = dict(answer.fields)
        text = fields.pop("source", None)
        if "weights" not in fields:
            given = _answer_source(text, path, first)
            second = as_side(given, read_source(given), "the answer")
            return verify_sides(first, second, by_position, budget)
        if not fields.keys() & {"threshold", "bias"}:
            fields |= {"threshold": threshold, "bias": bias}
        return verify_sides(first, None, by_position, budget, **{"encoding": encoding} | fields)

    marks = []
    for answer in read_answers(rows, first.ports.inputs):
        try:
            found = verdict(answer)
            remarks = [
                *(found.timing[:1] or found.explanation[:1]),
                *(found.rules if found else ()),
            ]
            marks.append(Mark(answer.labels, found, "; ".join(remarks)))
        except Error as error:
            marks.append(Mark(answer.labels, None, _one_line(error)))
    return marks


def _one_line(error: Error) -> str:
    """Return the problem and its remedy, without any quoted line and pointer between them."""
    problem, *rest = str(error).splitlines()
    return f"{problem}; {rest[-1].strip()}" if rest and rest[-1].strip(" ^") else problem


def _answer_source(text: str, sheet: Path, key: Side) -> Any:
    """Read a cell as a file's name, as neurons in .mpn form with `;` between, or as a formula."""
    if looks_like_file_name(text):
        return _beside(sheet, text)
    if not _NEURON.search(text):
        return text
    lines = _LINE_END.sub(r"\1\n", text).replace(";", "\n").strip().splitlines()
    last = [lines[-1].partition("=")[0]]
    for kind, names in key.ports._asdict().items():
        if f"{kind}:" not in text:
            quoted = [json.dumps(name, ensure_ascii=False) for name in names]
            lines.append(
                f"{kind}: {' '.join(last if kind == 'outputs' and len(names) == 1 else quoted)}"
            )
    return read_mpn("\n".join(lines), "the answer")


def _beside(sheet: Path, name: str) -> Path:
    """A student's cell must not reach the marker's other files."""
    folder = sheet.resolve().parent
    if "\0" in name or not (path := (folder / name).resolve()).is_relative_to(folder):
        raise Error(f"{name!r} is outside the sheet's folder")
    return path
