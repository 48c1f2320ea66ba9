"""The options that describe one hand-set neuron."""

from argparse import ArgumentParser, Namespace
from typing import Any

from mpcompile.proof.hand_set import ENCODINGS


def add_neuron_options(parser: ArgumentParser, threshold_help: str) -> None:
    add = parser.add_argument_group("a neuron of your own").add_argument
    add("--weights", metavar="W,W", help="in the order of the inputs, or by name: a=1,b=-0.5")
    add("--threshold", metavar="T", help=threshold_help)
    add("--bias", metavar="B", help="it fires when the sum plus B reaches 0")
    add(
        "--encoding",
        choices=ENCODINGS,
        default="binary",
        help="its inputs are 0/1 (binary, the default) or -1/1 (bipolar)",
    )


def neuron_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("weights", "threshold", "bias", "encoding")}
