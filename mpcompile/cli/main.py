"""Pick the command, run it, and turn what goes wrong into a message and an exit code."""

import io
import os
import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from mpcompile.errors import Error

# Each is a module here, with EXAMPLES, add_arguments(parser), and run(args) -> exit code.
COMMANDS = ("compile", "simulate", "table", "verify", "train", "compare")
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return code
    except Error as error:
        return _stop(BAD_INPUT, f"error: {error}")
    except MemoryError:
        return _stop(BAD_INPUT, "error: this machine has too little memory for the job")
    except KeyboardInterrupt:
        return _stop(INTERRUPTED, "interrupted")
    except BrokenPipeError:
        return _stop(CLOSED_PIPE)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _stop(BAD_INPUT, f"error: {place}{error.strerror or error}")


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before the start
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What goes to a file or a pipe is UTF-8, as with -o, so that it reads back in any locale.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _stop(code: int, message: str = "") -> int:
    """Say why, if that is still possible; a stream that fails must not change the exit code."""
    for stream, text in ((sys.stdout, ""), (sys.stderr, message and f"{message}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:  # Python flushes it again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return code


def _run(words: list[str]) -> int:
    if words[:1] == ["help"] and set(words[1:]) <= set(COMMANDS):
        words = [*words[1:2], "--help"]
    named = bool(words) and words[0] in COMMANDS
    name = words.pop(0) if named else "compile"
    command = import_module(f"mpcompile.cli.{name}")
    parser = ArgumentParser(
        prog=f"mpcompile {name}" if named else "mpcompile",
        description=command.__doc__,
        epilog=command.EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    # argparse would take a list that starts with a negative number, -1,2, for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    args, extra = parser.parse_known_intermixed_args(words or ["--help"])
    if extra:
        raise Error(_unexpected(extra[0], parser.prog))
    return command.run(args)


def _unexpected(word: str, program: str) -> str:
    if word.startswith("-"):
        return f"there is no option {word}; see {program} --help"
    remedy = f"put an expression in quotes, and any command first: {' '.join(COMMANDS)}"
    return f"{word!r} is one word too many\n  {remedy}"
