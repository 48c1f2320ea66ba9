"""The SOURCE argument that every command takes."""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import cache
from pathlib import Path
from textwrap import indent
from typing import BinaryIO

from mpcompile.api.file_kinds import looks_like_file_name
from mpcompile.api.sources import Piped, Source, read_source


def add_source_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file")
    group.add_argument("--outputs", metavar="NAMES", help="a table's output columns: sum,carry")
    group.add_argument(
        "--missing",
        choices=["0", "1", "any"],
        help="the output on the rows that a table leaves out (default: any)",
    )
    group.add_argument("--top", metavar="MODULE", help="the top module of a netlist")


def source_argument(word: str) -> str | Path:
    """Return standard input for `-`, a path for a file or what looks like one, else the text."""
    if word == "-":
        return Piped(_read_all(sys.stdin.buffer))
    # Path.exists would raise on an expression that is too long for a file name.
    is_file = os.path.exists(word) and not os.path.isdir(word)  # noqa: PTH110, PTH112
    return Path(word) if is_file or looks_like_file_name(word) else word


@cache
def _read_all(stream: BinaryIO) -> bytes:
    """A command may ask for its source twice, but a pipe can be read only once."""
    return stream.read()


def read_argument(word: str, args: Namespace) -> Source:
    """Read the source, and show on stderr how it was read."""
    source = read_source(
        source_argument(word), outputs=args.outputs, missing=args.missing, top=args.top
    )
    print(f"read as\n{indent(source.reading, '  ')}", file=sys.stderr)
    return source
