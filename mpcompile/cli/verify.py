"""Prove that two sources give the same answers, or show where they do not.

The exit code is 0 for equal, 1 for not equal, and 3 for undecided.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from mpcompile.api.file_kinds import NETWORK_SUFFIXES
from mpcompile.api.verifying import as_side, verify_sides
from mpcompile.cli.destinations import add_destinations, check_destination, write_files
from mpcompile.cli.neuron_options import add_neuron_options, neuron_options
from mpcompile.cli.source import add_source_options, read_argument, source_argument
from mpcompile.errors import Error
from mpcompile.proof.sides import Side
from mpcompile.proof.verifier import DEFAULT_BUDGET

EXAMPLES = """\
examples:
  mpcompile verify "not (a and b)" "not a or not b"
  mpcompile verify adder.v adder.json
  mpcompile verify "x1 xor x2" mine.mpn
  mpcompile verify "x1 or x2" --weights 1,1 --threshold 2
  mpcompile verify "x1 and x2" --weights 1,1 --bias -1 --encoding bipolar
  mpcompile verify "x1 and x2" --each answers.csv -o marks.csv
"""
EXIT_CODES = {True: 0, False: 1, None: 3}
_MARK_FORMS = (".csv", ".tsv", ".md", ".tex", ".txt")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("first", metavar="A", help="an expression, a file, or - for stdin")
    add("second", metavar="B", nargs="?", help="the same; leave it out with --weights or --each")
    add("--by-position", action="store_true", help="match ports in order, whatever their names")
    add(
        "--budget",
        type=int,
        default=DEFAULT_BUDGET,
        metavar="N",
        help="the work allowed for a hard proof, in SAT conflicts (default: %(default)s)",
    )
    add_neuron_options(parser, "it fires when the sum reaches T")
    add = parser.add_argument_group("marking a class").add_argument
    add(
        "--each",
        type=Path,
        metavar="FILE",
        help="a sheet with the columns name,w1,w2,threshold; or name,answer, where an answer is "
        "an expression, neurons as in .mpn with ; between, or a file's name",
    )
    add_destinations(parser, f"the marks of --each as {' '.join(_MARK_FORMS)}")
    add_source_options(parser)


def run(args: Namespace) -> int:
    if sum(given is not None for given in (args.second, args.weights, args.each)) != 1:
        raise Error("give one thing to check A against: a second source, --weights or --each")
    if args.files and not args.each:
        raise Error("-o writes the marks of --each; for one verdict, redirect the output")
    if args.first == args.second == "-":
        raise Error("only one of the two sources can come from standard input")
    if args.second is None:
        first, second = _read(args.first, args, "the key" if args.each else "the source"), None
    else:
        first = _read(args.first, _own_options(args, args.first, args.second), "the first")
        second = _read(args.second, _own_options(args, args.second, args.first), "the second")
    if args.each:
        return _mark(first, args)
    verdict = verify_sides(first, second, args.by_position, args.budget, **neuron_options(args))
    print(json.dumps(verdict.as_json()) if args.json else verdict)
    if verdict.equal is None:
        print(
            f"a larger budget may decide it: --budget {10 * args.budget or 1000}", file=sys.stderr
        )
    return EXIT_CODES[verdict.equal]


def _read(word: str, args: Namespace, plain_title: str) -> Side:
    source = read_argument(word, args)
    return as_side(Path("stdin") if word == "-" else source_argument(word), source, plain_title)


def _own_options(args: Namespace, word: str, other: str) -> Namespace:
    """Leave out the reading options that suit only the other source."""
    theirs = _suited_options(other) - _suited_options(word)
    return Namespace(**vars(args) | dict.fromkeys(theirs))


def _suited_options(word: str) -> set[str]:
    from mpcompile.formats.netlists import NETLIST_SUFFIXES

    given = Path(word) if word == "-" else source_argument(word)
    if isinstance(given, str) or given.suffix.lower() in NETWORK_SUFFIXES:
        return set()
    return {"top"} if given.suffix.lower() in NETLIST_SUFFIXES else {"outputs", "missing"}


def _mark(first: Side, args: Namespace) -> int:
    from mpcompile.api.marking import mark
    from mpcompile.views.grid import grid

    for path in args.files:
        if path.suffix.lower() not in _MARK_FORMS:
            raise Error(f"end the name {path} in one of {' '.join(_MARK_FORMS)}")
        check_destination(path, [args.first, args.each])
    names = ("threshold", "bias", "encoding", "by_position", "budget")
    marks = mark(first, args.each, **{name: getattr(args, name) for name in names})
    header = [*marks[0].labels, "result", "comment"]
    rows = [[*m.labels.values(), m.result, m.comment] for m in marks]
    if args.json:
        verdicts = (None if m.verdict is None else m.verdict.as_json() for m in marks)
        records = zip(marks, verdicts, strict=True)
        print(json.dumps([m._asdict() | {"result": m.result, "verdict": v} for m, v in records]))
    else:
        print(grid(header, [[*map(_printable, row)] for row in rows]), end="")
    counts = Counter(m.result for m in marks)
    print(", ".join(f"{count:,} {result}" for result, count in counts.items()), file=sys.stderr)
    write_files({path: grid(header, rows, path.suffix.lower()) for path in args.files})
    if counts.keys() & {"wrong", "unreadable"}:
        return EXIT_CODES[False]
    return EXIT_CODES[None if "undecided" in counts else True]


def _printable(cell: str) -> str:
    return "".join(c if c.isprintable() else " " for c in cell)
