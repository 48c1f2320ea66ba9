"""Pick the command, run it, and turn what goes wrong into a message and an exit code."""

import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from mpcompile.cli.process import interrupts_kept, prepare_streams, stop
from mpcompile.errors import Error

# Each is a module here, with EXAMPLES, add_arguments(parser), and run(args) -> exit code.
COMMANDS = ("compile", "simulate", "table", "verify", "train", "compare")
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        with interrupts_kept():
            code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return code
    except Error as error:
        return stop(BAD_INPUT, f"error: {error}")
    except MemoryError:
        return stop(BAD_INPUT, "error: this machine has too little memory for the job")
    except KeyboardInterrupt:
        return stop(INTERRUPTED, "interrupted")
    except BrokenPipeError:
        return stop(CLOSED_PIPE)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return stop(BAD_INPUT, f"error: {place}{error.strerror or error}")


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
