"""The files that a command is to write."""

import os
from collections.abc import Iterable
from pathlib import Path

from mpcompile.errors import Error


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
