"""The options of a compile, for every command that makes one."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from mpcompile.synthesis.options import GOALS, MAX_EFFORT, TARGETS, TIMINGS, Options

_FIELDS = ("target", "timing", "optimize", "effort", "max_fanin", "max_weight", "minimize")


def add_compile_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("compiling").add_argument
    add(
        "--target",
        choices=TARGETS,
        help="gates: AND, OR and AND-NOT (default); mp: McCulloch and Pitts' rules at any fan-in; "
        "threshold: any integer weights",
    )
    add(
        "--timing",
        choices=TIMINGS,
        help="stream: relays let patterns follow closely (default); hold: no relays",
    )
    add("--minimize", choices=GOALS, help="what to have least of (default: %(default)s)")
    add("-O0", dest="optimize", action="store_false", help="keep the source's own gates")
    add(
        "--effort",
        type=int,
        metavar="N",
        help=f"0 to {MAX_EFFORT}: more is slower and gives smaller networks (default: %(default)s)",
    )
    for flag, what in (("--max-fanin", "most sources"), ("--max-weight", "largest weight")):
        text = f"the {what} of an mp or threshold neuron, or none (default: %(default)s)"
        add(flag, type=_limit, metavar="N", help=text)
    parser.set_defaults(**{field: getattr(Options, field) for field in _FIELDS})


def compile_options(args: Namespace) -> dict[str, Any]:
    """Return the keyword arguments for `compile`, or refuse one that is out of range."""
    options = {field: getattr(args, field) for field in _FIELDS}
    Options(**options)
    return options


def _limit(word: str) -> int | None:
    try:
        return None if word.lower() == "none" else int(word)
    except ValueError:
        raise ArgumentTypeError(f"give a whole number or none, not {word!r}") from None
