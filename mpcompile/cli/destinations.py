"""The files that a command is to write."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from mpcompile.errors import Error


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
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise Error(f"cannot write {path}: there is no folder {path.parent}")
    if target.is_dir():
        raise Error(f"cannot write {path}: it is a folder")
    if not os.access(target.parent, os.W_OK):
        raise Error(f"cannot write {path}: its folder is read-only")
    if any(str(target) == os.path.realpath(source) for source in sources):
        raise Error(f"-o {path} would replace the source; choose another name")
