"""Reading files, and writing them whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from mpcompile.errors import Error, LimitError

MAX_FILE_BYTES = 2**31

Content = str | bytes | Iterable[str]


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LimitError(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 30} GiB")
        return path.read_bytes()
    except OSError as error:
        raise Error(f"cannot read {path}: {error.strerror}") from None


def decode(data: bytes) -> str:
    """Return the text of a file saved as UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # the readers say what is wrong themselves
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_file(path: Path, content: Content) -> None:
    """Write a file whole or not at all. A pipe or a device is written to, and never replaced."""
    check_writable(path)
    pieces: Iterable[str | bytes] = [content] if isinstance(content, str | bytes) else content
    chunks = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    try:
        if _is_stream(path):
            with path.open("wb") as stream:
                stream.writelines(chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Refuse a path that `write_file` cannot write, or that its owner has made read-only."""
    target = Path(os.path.realpath(path))
    try:
        if not target.parent.is_dir() and not _is_stream(path):
            problem = f"there is no folder {path.parent}"
        elif target.is_dir():
            problem = "it is a folder"
        elif path.exists() and not os.access(path, os.W_OK):
            problem = "it is read-only"
        elif not os.access(target.parent, os.W_OK) and not _is_stream(path):
            problem = "its folder is read-only"
        else:
            return
    except OSError as error:
        problem = str(error.strerror)
    raise Error(f"cannot write {path}: {problem}")


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _replace(target: Path, chunks: Iterable[bytes]) -> None:
    """Write beside `target` and then rename, so that a failure leaves what was there."""
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.writelines(chunks)
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
