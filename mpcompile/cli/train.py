"""Learn a Boolean function or a table of data, and show the weights epoch by epoch."""

import json
import re
import sys
import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from mpcompile.api.datasets import as_rows
from mpcompile.api.saving import check_suffix, render
from mpcompile.api.sources import Piped
from mpcompile.api.training import train
from mpcompile.cli.destinations import add_destinations, check_destination, write_files
from mpcompile.cli.progress import progress_bar
from mpcompile.cli.source import add_source_options, read_argument, source_argument
from mpcompile.cli.train_options import add_train_options, matrix, train_options
from mpcompile.errors import Error
from mpcompile.files import Content
from mpcompile.learning.run import Run
from mpcompile.model.names import counted, listed
from mpcompile.views.plots.figure import DRAWINGS
from mpcompile.views.training import PICTURES, run_record, run_text

EXAMPLES = """\
examples:
  mpcompile train "x1 and x2" --rule perceptron -o lines.png -o epochs.tex
  mpcompile train "x1 or x2" --convention gurney --rate 0.3 --weights 0.1,0.2 --threshold 0.5
  mpcompile train "x1 and x2" --rule adaline --convention hagan --batch --rate 1.2
  mpcompile train "x1 xor x2" --association "x1 and x2" -o xor.mpn
  mpcompile train "a xor b xor c" --rule mlp --hidden 4 --plot network -o parity.svg
  mpcompile train flowers.csv --outputs species --rule mlp --test 0.25
  mpcompile train "-1,1,-1; -1,-1,1" --rule hamming --probe 1,1,-1 --probe 1,1,1
"""

_TYPED_ROWS = re.compile(r"[-+.\d\s;,\[\]]*[;,][-+.\d\s;,\[\]]*")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="an expression, a file, - for stdin, or rows: 1,1;0,-1")
    add_destinations(
        parser,
        "the table (.txt .csv .md .tex), plots (.svg .png .pdf) or the learned network "
        "(.mpn .json .html .v and the rest)",
    )
    add("--plot", choices=[*DRAWINGS, "network"], help="what a picture shows (default: overview)")
    add("--all", action="store_true", help="print the whole table, however long")
    add("--as-written", action="store_true", help="keep a 0/1 table's own order and encoding")
    add_train_options(parser)
    add_source_options(parser)


def run(args: Namespace) -> int:
    given = source_argument(args.source)
    for path in args.files:
        _check_format(path)
        check_destination(path, [given])
    if args.plot and not any(path.suffix.lower() in PICTURES for path in args.files):
        raise Error("--plot says what a picture shows; add -o FILE.png")
    with progress_bar() as progress:
        trained = train(_source(given, args), **train_options(args), progress=progress)

    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always", UserWarning)
        contents = {path: _content(trained, path, args.plot) for path in args.files}
        text = json.dumps(run_record(trained)) + "\n" if args.json else run_text(trained, args.all)
    print(text, end="", flush=True)
    for message in dict.fromkeys(str(doubt.message) for doubt in doubts):
        print(f"warning: {message}", file=sys.stderr)
    write_files(contents)
    return 0


def _source(given: str | Path, args: Namespace) -> Any:
    """Return data as (inputs, targets), or else a function; show on stderr how it was read."""
    if not isinstance(given, Path | Piped) and _TYPED_ROWS.fullmatch(given):
        given, args.as_written = Piped("\n".join(map(",".join, matrix(given))).encode()), True
    rows = as_rows(given, args.rule, args.outputs, args.as_written)
    if rows is None:
        return read_argument(args.source, args).logic
    if args.missing or args.top:
        raise Error("--missing and --top apply to Boolean functions, and this is read as data")
    inputs, targets = rows
    count = len(next(iter(inputs.values())))
    print(f"read as data, {counted(count, 'row')}", file=sys.stderr)
    print(f"  inputs: {listed(list(inputs))}", file=sys.stderr)
    if targets:
        print(f"  targets: {listed(list(targets))}", file=sys.stderr)
    return rows


def _check_format(path: Path) -> None:
    try:
        check_suffix("Run", path)
    except Error as error:
        try:
            check_suffix("Network", path)
        except Error:
            raise Error(f"{error}, or in .mpn or another format of networks") from None


def _content(trained: Run, path: Path, plot: str | None) -> Content:
    if path.suffix.lower() not in PICTURES:
        return render(trained, path)
    return render(trained.network, path) if plot == "network" else render(trained, path, kind=plot)
