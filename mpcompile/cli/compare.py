"""Set the compiled network beside Hebb, the perceptron, ADALINE and an MLP.

Decide exactly whether one neuron is enough, and show its weights or the reason why not.
"""

import json
from argparse import ArgumentParser, Namespace

from mpcompile.api.comparing import compare
from mpcompile.api.saving import check_suffix, render
from mpcompile.cli.compile_options import add_compile_options, compile_options
from mpcompile.cli.destinations import add_destinations, check_destination, write_files
from mpcompile.cli.neuron_options import add_neuron_options, neuron_options
from mpcompile.cli.progress import progress_bar
from mpcompile.cli.source import add_source_options, read_argument
from mpcompile.learning.conventions import CONVENTIONS

EXAMPLES = """\
examples:
  mpcompile compare "x1 xor x2" -o report.html
  mpcompile compare "x1 and x2" --threshold 3                  which weights work with it?
  mpcompile compare "a or b" --weights 2,2 --threshold 1       add a row of your own
  mpcompile compare adder.csv --only carry --encoding bipolar
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="an expression, a file, or - for stdin")
    add_destinations(parser, ".html .md .csv or .txt")
    parser.add_argument("--only", metavar="OUTPUT", help="compare on this output alone")
    add_neuron_options(parser, "it fires when the sum reaches T; with no --weights, find some")
    add = parser.add_argument_group("learning").add_argument
    add("--convention", choices=CONVENTIONS, help="whose textbook the rules follow")
    add("--max-epochs", type=int, metavar="N", help="stop each rule after N epochs")
    add("--hidden", type=int, metavar="N", help="the MLP's hidden units")
    add("--seed", type=int, default=0, metavar="N", help="for the MLP's starting weights")
    add_compile_options(parser)
    add_source_options(parser)


def run(args: Namespace) -> int:
    for path in args.files:
        check_suffix("Comparison", path)
        check_destination(path, [args.source])
    source = read_argument(args.source, args)
    names = ("only", "convention", "max_epochs", "hidden", "seed")
    options = {name: getattr(args, name) for name in names} | neuron_options(args)
    with progress_bar() as progress:
        comparison = compare(source, progress=progress, **options, **compile_options(args))
    print(json.dumps(comparison.as_json(), default=float) if args.json else comparison)
    write_files({path: render(comparison, path) for path in args.files})
    return 0
