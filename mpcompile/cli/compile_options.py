"""The options of a compile, for every command that makes one."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from mpcompile.api.sources import Logic
from mpcompile.cli.progress import progress_bar
from mpcompile.model.names import counted
from mpcompile.model.network import Network
from mpcompile.synthesis.options import DEFAULT_FANIN, GOALS, MAX_EFFORT, TARGETS, TIMINGS, Options

_FIELDS = ("target", "timing", "optimize", "effort", "max_fanin", "max_weight", "minimize")


def add_compile_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("compiling", argument_default=SUPPRESS).add_argument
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
    add("--minimize", choices=GOALS, help="what to have least of (default: neurons)")
    add("-O0", dest="optimize", action="store_false", help="keep the source's own gates")
    add(
        "--effort",
        type=int,
        metavar="N",
        help=f"0 to {MAX_EFFORT}: more is slower, for smaller networks (default: {Options.effort})",
    )
    for flag, what, default in (
        ("--max-fanin", "most sources", f"{DEFAULT_FANIN}, but none for mp"),
        ("--max-weight", "largest weight", Options.max_weight),
    ):
        text = f"the {what} of an mp or threshold neuron, or none (default: {default})"
        add(flag, type=_limit, metavar="N", help=text)


def compile_options(args: Namespace) -> dict[str, Any]:
    """Return those that were given, as keyword arguments for `compile`; refuse one out of range."""
    options = {field: getattr(args, field) for field in _FIELDS if field in args}
    Options(**options)
    return options


def network_for(logic: Logic, options: dict[str, Any]) -> Network:
    """Compile `logic`; but a network stays as it is, unless an option asks for another."""
    if isinstance(logic, Network) and not options:
        return logic
    from mpcompile.api.compiling import compile

    with progress_bar() as progress:
        return compile(logic, **options, progress=progress)


def status_line(net: Network) -> str:
    sizes = f"{counted(net.neuron_count, 'neuron')}, latency {net.latency}, period {net.period}"
    return f"{sizes}; {net.checked or 'taken as it is'}"


def _limit(word: str) -> int | None:
    try:
        return None if word.lower() == "none" else int(word)
    except ValueError:
        raise ArgumentTypeError(f"give a whole number or none, not {word!r}") from None
