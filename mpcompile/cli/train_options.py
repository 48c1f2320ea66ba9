"""The settings of `train`, as they are typed."""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace
from dataclasses import fields
from typing import Any

from mpcompile.errors import Error
from mpcompile.learning.conventions import CONVENTIONS, ENCODINGS
from mpcompile.learning.settings import ACTIVATIONS, OPTIMIZERS, RULES, Settings


def add_train_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("every rule", argument_default=SUPPRESS).add_argument
    add("--rule", default="perceptron", metavar="RULE", help=f"{', '.join(RULES)}")
    add("--convention", metavar="BOOK", help=f"{', '.join(CONVENTIONS)} (default: the first)")
    add("--encoding", choices=ENCODINGS, help="false is 0 or -1 (default: the convention's)")
    add("--target-encoding", choices=ENCODINGS, help="the same, for the targets alone")
    add("--order", help="up, down, shuffle, or the rows: 11,10,01,00")
    add("--rate", help="the learning rate: 0.1 or 1/3 (default: one that suits the data)")
    add("--weights", help="to start from: 0.1,0.2; put ; between units and | between layers")
    add("--bias", help="to start from, one a unit; none for no bias")
    add("--threshold", help="to start from, in place of the bias")
    add("--max-epochs", type=int, metavar="N", help="when to give up")
    add("--batch", action="store_true", help="change the weights once an epoch")
    add("--no-batch", action="store_false", dest="batch", help="or after each pattern")
    add("--scale", action="store_true", help="min-max scale the inputs, and an MLP's targets")
    add("--no-scale", action="store_false", dest="scale", help="never scale")
    add("--test", type=float, metavar="SHARE", help="hold back this share of the rows: 0.25")
    add("--seed", type=int, metavar="N", help="for starting weights, shuffling and --test")
    add("--probe", action="append", metavar="ROW", help="a pattern to answer; may be repeated")

    add = parser.add_argument_group("one layer", argument_default=SUPPRESS).add_argument
    add("--dead-zone", metavar="SIZE", help="of Fausett's perceptron")
    add("--tolerance", metavar="SIZE", help="stop once no weight moves more in an epoch")
    add("--association", action="append", metavar="EXPR", help="a fixed unit in front, or all")
    add("--decode", action="store_true", help="add a neuron for each class to the network")
    add("--exact", action="store_true", help="exact arithmetic, whatever the size")
    add("--no-exact", action="store_false", dest="exact", help="floating point")

    add = parser.add_argument_group("mlp and hamming", argument_default=SUPPRESS).add_argument
    add("--hidden", type=_sizes, metavar="N", help="units in each hidden layer: 4, or 8,4")
    add("--activation", choices=ACTIVATIONS, help="of the hidden units")
    add("--optimizer", metavar="NAME", help=", ".join(OPTIMIZERS))
    add("--momentum", metavar="SHARE", help="of the last change, kept in the next: 0.9")
    add("--goal", metavar="MSE", help="stop at this error (default: when every row is right)")
    add("--restarts", type=int, metavar="N", help="new starts allowed after a local minimum")
    add(
        "--patience", type=int, metavar="N", help="epochs to wait for a lower test error; 0: no end"
    )
    add("--epsilon", metavar="SIZE", help="the inhibition between a Hamming network's units")


def train_options(args: Namespace) -> dict[str, Any]:
    """Return the keyword arguments of `train`. Numbers stay text, so that they stay exact."""
    given = {f.name: getattr(args, f.name) for f in fields(Settings) if hasattr(args, f.name)}
    layered = args.rule.lower().replace("_", "-") in ("mlp", "backprop-step")
    for name in given.keys() & {"weights", "bias", "threshold"}:
        if name == "bias" and given[name].lower() == "none":
            given[name] = None
        elif layered:
            given[name] = [matrix(layer) for layer in given[name].split("|")]
        elif len(rows := matrix(given[name])) > 1 and name == "weights":
            given[name] = rows
        else:
            given[name] = [cell for row in rows for cell in row]
    if "probe" in given:
        given["probe"] = matrix(";".join(given["probe"]))
    if given.get("association") == ["all"]:
        given["association"] = True
    return given


def matrix(text: str) -> list[list[str]]:
    """Split `1,2;3,4` or `[[1, 2], [3, 4]]` into rows of cells."""
    rows = re.split(r";|\n|[\])]\s*,?\s*[\[(]", text)
    cells = [re.split(r"\s*,\s*|\s+", row.strip("[]() \t")) for row in rows if row.strip("[]() \t")]
    if not cells:
        raise Error(f"{text!r} holds no numbers; write them as 1,-1,0.5")
    return cells


def _sizes(text: str) -> list[int]:
    return [int(cell) for row in matrix(text) for cell in row]
