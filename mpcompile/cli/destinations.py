"""The files that a command is to write."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from pathlib import Path

from mpcompile.errors import Error
from mpcompile.files import Content, check_writable, write_file
from mpcompile.formats.exports import require


def add_destinations(parser: ArgumentParser, formats: str) -> None:
    """Add -o, which gathers paths in `args.files`."""
    parser.add_argument(
        "-o",
        "--output",
        dest="files",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help=f"write {formats}; may be repeated",
    )


def check_destination(path: Path, sources: Iterable[str | Path]) -> None:
    """Refuse now what would otherwise fail, or do harm, after a long job."""
    check_writable(path)
    if (suffix := path.suffix.lower()) in (".onnx", ".nir"):
        require(suffix[1:])
    if os.path.realpath(path) in map(os.path.realpath, sources):
        raise Error(f"-o {path} would replace the source; choose another name")


def write_files(contents: Mapping[Path, Content]) -> None:
    """Taking all contents at once gives every format its chance to refuse before any is written."""
    sys.stdout.flush()
    for path, content in contents.items():
        write_file(path, content)
        print(f"wrote {path}", file=sys.stderr)
