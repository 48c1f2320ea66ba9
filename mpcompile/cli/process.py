"""The standard streams and Ctrl-C, however the command was started."""

import io
import os
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before the start
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What goes to a file or a pipe is UTF-8, as with -o, so that it reads back in any locale.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def stop(code: int, message: str = "") -> int:
    """Say why, if that is still possible; a stream that fails must not change the exit code."""
    for stream, text in ((sys.stdout, ""), (sys.stderr, message and f"{message}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:  # Python flushes it again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return code


@contextmanager
def interrupts_kept() -> Iterator[None]:
    """Python drops a Ctrl-C that lands in a callback from C, such as LLVM's; raise it again."""

    def hook(dropped: "sys.UnraisableHookArgs") -> None:
        from threading import Timer

        if dropped.exc_type is KeyboardInterrupt:
            Timer(0.05, interrupt_main).start()  # at once, it would be dropped with this hook
        else:
            usual(dropped)

    usual, sys.unraisablehook = sys.unraisablehook, hook
    try:
        yield
    finally:
        sys.unraisablehook = usual
