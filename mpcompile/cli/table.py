"""Print or save the truth table of an expression, a netlist or a network."""

import json
import sys
from argparse import ArgumentParser, Namespace

from mpcompile.api.saving import check_suffix, render
from mpcompile.api.sources import as_table
from mpcompile.cli.destinations import add_destinations, check_destination, write_files
from mpcompile.cli.source import add_source_options, read_argument
from mpcompile.views.truth_table import write_table

EXAMPLES = """\
examples:
  mpcompile table "AB' + C"
  mpcompile table "s = a xor b; c = a and b" --format md
  mpcompile table adder.v -o adder.csv -o adder.tex
  mpcompile table only_ones.csv --missing 0
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="an expression, a file, or - for stdin")
    add_destinations(parser, ".txt .csv .tsv .md or .tex")
    parser.add_argument(
        "--format",
        choices=["txt", "csv", "tsv", "md", "tex"],
        help="how to print the table (default: txt)",
    )
    add_source_options(parser)


def run(args: Namespace) -> int:
    for path in args.files:
        check_suffix("TruthTable", path)
        check_destination(path, [args.source])
    table = as_table(read_argument(args.source, args).logic)
    if args.json:
        columns = {name: table.bits(name) for name in table.outputs}
        print(json.dumps({"inputs": table.inputs, "outputs": columns}))
    elif args.format or not args.files:
        sys.stdout.writelines(write_table(table, f".{args.format or 'txt'}"))
    write_files({path: render(table, path) for path in args.files})
    return 0
