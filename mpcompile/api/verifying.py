"""Proving two sources equal, or showing where they differ."""

from os import PathLike
from pathlib import Path
from typing import Any

from mpcompile.api.sources import Piped, Source, as_circuit, read_source
from mpcompile.errors import Error
from mpcompile.model.names import listed
from mpcompile.model.network import Network
from mpcompile.proof.hand_set import HandSet, read_hand_set
from mpcompile.proof.ports import Ports, paired
from mpcompile.proof.sides import Side
from mpcompile.proof.verdict import Verdict
from mpcompile.proof.verifier import DEFAULT_BUDGET, reach_verdict


def verify(
    a: Any,
    b: Any = None,
    *,
    weights: Any = None,
    threshold: Any = None,
    bias: Any = None,
    encoding: str = "binary",
    by_position: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> Verdict:
    """Prove that `a` and `b` give the same answers, find where they do not, or say undecided.

    Each is an expression, a path, a table, a circuit, a network, a networkx graph or a training
    run. In place of `b`, give one neuron's `weights` with its `threshold` or `bias`; its inputs are
    0/1, or -1/1 if `encoding` is "bipolar". Ports match by name unless `by_position` is set.
    `budget` bounds the work on a hard proof, in conflicts of the SAT solver.
    """
    second = None if b is None else as_side(b, read_source(b), "the second")
    neuron = {"weights": weights, "threshold": threshold, "bias": bias, "encoding": encoding}
    first = as_side(a, read_source(a), "the source" if b is None else "the first")
    return verify_sides(first, second, by_position, budget, **neuron)


def verify_sides(
    first: Side, second: Side | None, by_position: bool, budget: int, **neuron: Any
) -> Verdict:
    """Verify against `second` or, if that is None, the neuron that `read_hand_set` is to read."""
    if (second is None) == (neuron.get("weights") is None):
        raise Error("give either a second source, or weights with a threshold or a bias")
    if second is None:
        second = _neuron_side(read_hand_set(first.ports.inputs, **neuron), first)
    elif any(value is not None and str(value) != "binary" for value in neuron.values()):
        raise Error("a threshold, a bias and an encoding go with weights, not with a second source")
    ports = paired(first.logic, second.logic, by_position)
    return reach_verdict(first, second.but(ports=ports), budget)


def as_side(given: Any, source: Source, plain_title: str) -> Side:
    """Make one side of a comparison from what the user gave, and how that was read."""
    logic, is_file = source.logic, isinstance(given, PathLike)
    # A source is named after its outputs, unless it is one short expression.
    is_formula = (
        not (is_file or isinstance(given, Piped))
        and len(logic.outputs) == 1
        and source.name not in (logic.outputs[0], "table")
    )
    # Neither the compiler nor a learning rule makes networks by hand.
    hand_made = isinstance(logic, Network) and not logic.checked and not hasattr(given, "epochs")
    return Side(
        logic if isinstance(logic, Network) else as_circuit(logic),
        Ports(logic.inputs, logic.outputs),
        Path(given).name if is_file else source.name if is_formula else plain_title,
        is_formula,
        hand_made,
    )


def _neuron_side(neuron: HandSet, first: Side) -> Side:
    inputs, outputs = first.ports
    if len(outputs) > 1:
        raise Error(
            f"one neuron has one output, but {first.title} has {listed(outputs)}; "
            "keep one of them, or write the neurons in an .mpn file"
        )
    net = neuron.network(inputs, outputs[0])
    return Side(net, first.ports, "the neuron", hand_made=True, hand_set=neuron)
