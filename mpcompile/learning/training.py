"""The way into learning: rows and settings in, a run out."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from mpcompile.errors import Error
from mpcompile.learning.loop import silent
from mpcompile.learning.preparing import array_data, table_data
from mpcompile.learning.rows import split
from mpcompile.learning.run import Run
from mpcompile.learning.settings import UNSUPERVISED, Settings
from mpcompile.model.table import TruthTable
from mpcompile.synthesis.options import Progress

# A family loads on first use, so that an exercise waits only for its own.
_FAMILIES = {
    "perceptron hebb associator adaline delta-sigmoid": "units.training:train_units",
    "mlp": "mlp.training:train_mlp",
    "backprop-step": "mlp.stepping:step_through",
    "hopfield": "memories.hopfield:store",
    "hamming": "memories.hamming:store",
    "scaling": "scaling:fit_scaling",
}


def learn(
    source: TruthTable | tuple[Any, Any],
    rule: str = "perceptron",
    convention: str | None = None,
    *,
    progress: Progress = silent,
    **given: Any,
) -> Run:
    """Train on a truth table or on (inputs, targets). `Settings` lists what may be given."""
    settings = Settings.read(rule, convention, given)
    if isinstance(source, TruthTable):
        if settings.rule in UNSUPERVISED:
            raise Error(f"the rule {settings.rule} takes rows of numbers, not a Boolean function")
        data = table_data(source, settings)
    else:
        inputs, targets = source
        itself = targets is None and settings.rule == "associator"
        data = array_data(inputs, inputs if itself else targets, settings)
    if settings.probe is not None:
        data.patterns(settings.probe, "the probes")
    return _family(settings.rule)(*split(data, settings), settings, progress)


@cache
def _family(rule: str) -> Callable[..., Run]:
    home = next(home for rules, home in _FAMILIES.items() if rule in rules.split())
    return resolve_name(f"mpcompile.learning.{home}")
