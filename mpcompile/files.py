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
    """Write beside `path` and then rename, so that a failure leaves what was there."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    chunks: Iterable[str | bytes] = [content] if isinstance(content, str | bytes) else content
    try:
        try:
            with draft.open("xb") as file:
                file.writelines(c.encode() if isinstance(c, str) else c for c in chunks)
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from None
