"""Setting the compiled network beside every learning rule."""

from collections.abc import Sequence
from typing import Any

from mpcompile.api.compiling import compile
from mpcompile.api.sources import Source, as_table, read_source
from mpcompile.errors import Error, LimitError
from mpcompile.learning.comparison import Comparison
from mpcompile.learning.contest import RULES, Contest, Entries
from mpcompile.model.names import listed
from mpcompile.model.table import TruthTable
from mpcompile.proof.hand_set import false_of, read_hand_set, read_number
from mpcompile.synthesis.options import Options, Progress

MAX_INPUTS, MAX_OUTPUTS = 16, 32


def compare(
    source: Any,
    *,
    weights: Any = None,
    threshold: Any = None,
    bias: Any = None,
    encoding: str = "binary",
    only: str | None = None,
    convention: str | None = None,
    max_epochs: int | None = None,
    hidden: int | Sequence[int] | None = None,
    seed: int = 0,
    progress: Progress = Options.progress,
    **compile_options: Any,
) -> Comparison:
    """Compile `source`, learn it by each rule, and decide whether one neuron can compute it.

    weights, with threshold or bias: your own neuron, as one more row
    threshold, without weights: find weights that work with it
    encoding: "binary" or "bipolar", for the inputs of every neuron given or shown
    only: the one output to compare; by default each in turn
    convention, max_epochs, hidden, seed: as for `train`; any other option is as for `compile`
    """
    read = source if isinstance(source, Source) else read_source(source)
    outputs = read.logic.outputs if only is None else (only,)
    if only is not None and only not in read.logic.outputs:
        raise Error(f"there is no output {only!r}; the outputs are {listed(read.logic.outputs)}")
    if not read.logic.inputs:
        raise Error("this is a constant with no inputs, so there are no weights to learn")
    if len(read.logic.inputs) > MAX_INPUTS:
        raise LimitError(
            f"every rule trains on every row, so the limit is {MAX_INPUTS} inputs, "
            f"and this has {len(read.logic.inputs):,}"
        )
    if len(outputs) > (MAX_OUTPUTS if weights is None else 1):
        limit = (
            f"the limit is {MAX_OUTPUTS} outputs" if weights is None else "a neuron has one output"
        )
        raise Error(f"{limit}; choose among {listed(outputs)} with --only (only=)")
    if weights is None and bias is not None:
        raise Error("a bias goes with weights; to ask which weights work, give a threshold")
    table = as_table(read.logic)
    shared = {"convention": convention, "max_epochs": max_epochs, "seed": seed}
    own = (
        None if weights is None else read_hand_set(table.inputs, weights, threshold, bias, encoding)
    )
    entries = Entries(
        false_of(encoding),
        own,
        None if own or threshold is None else read_number(threshold, "the threshold"),
        dict.fromkeys(RULES, shared) | {"mlp": shared | {"hidden": hidden}},
    )
    whole = len(outputs) == len(table.outputs)
    net = compile(read.logic if whole else _column(table, outputs[0]), **compile_options)
    contests = []
    for output in outputs:
        column = _column(table, output)
        alone = net if len(outputs) == 1 else compile(column, **compile_options)
        contests.append(Contest(column, alone, entries, progress))
    return Comparison(read.name if whole else outputs[0], table, net, encoding, contests)


def _column(table: TruthTable, output: str) -> TruthTable:
    column = [table.outputs.index(output)]
    return TruthTable(table.inputs, [output], table.values[:, column], table.care[:, column])
