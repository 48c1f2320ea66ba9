"""Compile Boolean logic to a network of McCulloch-Pitts neurons.

With no -o, print the network and draw it in an SVG file named after the source.
A network file is only converted or drawn, unless a compiling option is given.
"""

import os
import re
import sys
from argparse import Action, ArgumentParser, Namespace
from itertools import count
from pathlib import Path
from typing import Any

from mpcompile.api.saving import check_suffix, render
from mpcompile.cli.compile_options import (
    add_compile_options,
    compile_options,
    network_for,
    status_line,
)
from mpcompile.cli.destinations import add_destinations, check_destination, write_files
from mpcompile.cli.source import add_source_options, read_argument, source_argument
from mpcompile.errors import Error
from mpcompile.files import Content, write_file
from mpcompile.model.network import Network

EXAMPLES = """\
examples:
  mpcompile "x1 xor x2"
  mpcompile "majority(a, b, c)" --target threshold -o majority.png -o majority.html
  mpcompile "q = (s or q[t-1]) and not r"
  mpcompile adder.v --target threshold --timing hold --max-fanin none -o adder.json

other commands, each with its own --help:
  mpcompile simulate "x1 xor x2" x1=0110 x2=0011     watch a network, step by step
  mpcompile table "AB' + C"                          print a truth table
  mpcompile verify adder.json adder.v                prove two things equal, or tell them apart
  mpcompile train "x1 and x2" --rule perceptron      learn the weights, epoch by epoch
  mpcompile compare "x1 xor x2" -o report.html       set every learning rule beside the compiler
"""


class _Version(Action):
    """Unlike argparse's own, looks the version up only when it is asked for."""

    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print("mpcompile", version("mpcompile"))
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="an expression, a file, or - for stdin")
    add_destinations(
        parser,
        ".mpn .json .svg .png .pdf .dot .html .v .blif .aig .aag .onnx .nir .npz or .graphml",
    )
    parser.add_argument(
        "--clocked", action="store_true", default=None, help="write .v with a register a neuron"
    )
    parser.add_argument(
        "--dt", type=float, metavar="SECONDS", help="write .nir with LIF neurons for this time step"
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    add_compile_options(parser)
    add_source_options(parser)


def run(args: Namespace) -> int:
    given, options = source_argument(args.source), compile_options(args)
    for path in args.files:
        check_suffix("Network", path)
        check_destination(path, [given])
    extras = _format_options(args)
    source = read_argument(args.source, args)
    net = network_for(source.logic, options)

    contents = {p: render(net, p, **extras.get(p.suffix.lower(), {})) for p in args.files}
    if args.json or not args.files:
        _print(render(net, Path("network.json" if args.json else "network.mpn")))
    print(status_line(net), file=sys.stderr)
    write_files(contents)
    if not args.files:
        print(_draw(net, given.stem if isinstance(given, Path) else source.name), file=sys.stderr)
    return 0


def _format_options(args: Namespace) -> dict[str, dict[str, Any]]:
    """Return, by suffix, the options that were given for its writer."""
    suffixes, options = {path.suffix.lower() for path in args.files}, {}
    for name, suffix, format_name in (("clocked", ".v", "Verilog"), ("dt", ".nir", "NIR")):
        if (value := getattr(args, name)) is not None:
            if suffix not in suffixes:
                raise Error(f"--{name} is for {format_name}; add -o FILE{suffix}")
            options[suffix] = {name: value}
    return options


def _print(content: Content) -> None:
    assert not isinstance(content, bytes)
    sys.stdout.writelines([content] if isinstance(content, str) else content)
    sys.stdout.flush()


def _draw(net: Network, title: str) -> str:
    """Write the default picture, and return the line that says what came of it."""
    from mpcompile.views.diagram import why_not_drawn

    if reason := why_not_drawn(net):
        return reason
    picture = render(net, Path("network.svg"))
    data = picture.encode() if isinstance(picture, str) else picture
    stem = "_".join(re.findall(r"[\w-]+", title))[:48].strip("_-") or "network"
    paths = (Path(f"{stem}-{k}.svg" if k > 1 else f"{stem}.svg") for k in count(1))
    try:
        path = next(p for p in paths if not os.path.lexists(p) or _holds(p, data))
        write_file(path, data)
    except Error as error:
        return f"no picture: {error}"
    return f"wrote {path}"


def _holds(path: Path, data: Content) -> bool:
    return path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == data
