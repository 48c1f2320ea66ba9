"""What the user may ask of a training run."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.conventions import CONVENTIONS, ENCODINGS, FAUSETT, Convention
from mpcompile.learning.values import number
from mpcompile.model.numbers import Exact

MAX_EPOCHS = 1_000_000
OPTIMIZERS = ("levenberg-marquardt", "l-bfgs", "conjugate-gradient", "momentum", "descent")
ACTIVATIONS = ("tanh", "logistic")
UNSUPERVISED = ("hopfield", "hamming", "scaling")

_DATA = "encoding target_encoding order probe"
_UNIT = f"{_DATA} rate weights bias threshold exact association decode scale test"
_LAYERS = f"{_DATA} rate weights bias momentum hidden activation"
RULES = {  # the settings that each takes, besides max_epochs and seed
    "perceptron": f"{_UNIT} dead_zone",
    "hebb": _UNIT,
    "adaline": f"{_UNIT} batch tolerance",
    "delta-sigmoid": f"{_UNIT} batch tolerance",
    "mlp": f"{_LAYERS} optimizer batch goal restarts decode scale test patience",
    "backprop-step": _LAYERS,
    "associator": f"{_DATA} rate",
    "hopfield": "probe weights bias",
    "hamming": "probe epsilon",
    "scaling": "probe",
}


@dataclass(frozen=True, eq=False)
class Settings:
    """None leaves the choice to the rule, except that `bias=None` means no bias."""

    rule: str = "perceptron"
    convention: str | None = None
    encoding: str | None = None
    target_encoding: str | None = None
    order: Any = None
    rate: Exact | None = None
    weights: Any = 0
    bias: Any = 0
    threshold: Any = 0
    dead_zone: Exact = 0
    batch: bool | None = None
    tolerance: Exact | None = None
    max_epochs: int | None = None
    exact: bool | None = None
    association: Any = None
    decode: bool = False
    scale: bool | None = None
    test: Any = None
    hidden: Any = None
    activation: str | None = None
    optimizer: str | None = None
    momentum: Exact | None = None
    goal: Exact | None = None
    restarts: int | None = None
    patience: int | None = None
    seed: int = 0
    epsilon: Exact | None = None
    probe: Any = None

    @classmethod
    def read(cls, rule: str, convention: str | None, given: dict[str, Any]) -> Self:
        """Check what the user typed, and refuse a setting that the rule would ignore."""
        rule = _choice("rule", rule, RULES)
        taken = [*RULES[rule].split(), "max_epochs", "seed", "convention"]
        values = {}
        for name, value in (given | {"convention": convention}).items():
            if name not in cls.__dataclass_fields__:
                close = get_close_matches(name, taken, 1)
                remedy = f"did you mean {close[0]}?" if close else f"it has {', '.join(taken)}"
                raise Error(f"the rule {rule} has no setting {name!r}; {remedy}")
            if name in taken and (value is not None or name == "bias"):
                values[name] = _checked(name, value)
            elif value is not None and not _is_neutral(name, value):
                users = ", ".join(other for other in RULES if name in RULES[other].split())
                raise Error(f"{name} has no effect on the rule {rule}; it is for {users}")
        return cls(rule, **values)

    def filled(self, **values: Any) -> Self:
        """Return a copy with these values, in a tenth of the time of `dataclasses.replace`."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), **values)
        return twin

    @property
    def book(self) -> Convention:
        return CONVENTIONS[self.convention] if self.convention else FAUSETT


def is_unset(start: Any) -> bool:
    """Whether starting weights, a bias or a threshold were left at their default."""
    return isinstance(start, Real) and start == 0


def _is_neutral(name: str, value: Any) -> bool:
    return isinstance(value, Real) and value == (1 if name == "rate" else 0)


def _choice(name: str, value: Any, choices: Collection[str]) -> str:
    word = str(value).lower().replace("_", "-")
    if word not in choices:
        raise Error(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return word


def _checked(name: str, value: Any) -> Any:
    choices: dict[str, Collection[str]] = {
        "convention": CONVENTIONS,
        "encoding": ENCODINGS,
        "target_encoding": ENCODINGS,
        "optimizer": OPTIMIZERS,
        "activation": ACTIVATIONS,
    }
    if name in choices:
        return _choice(name, value, choices[name])
    if name in ("max_epochs", "restarts", "patience", "seed"):
        least = int(name == "max_epochs")
        if not isinstance(value, Integral) or int(value) < least:
            raise Error(f"{name} must be a whole number from {least} up, not {value!r}")
        if name != "seed" and int(value) > MAX_EPOCHS:
            raise LimitError(f"{name} is past the limit of {MAX_EPOCHS:,}")
        return int(value)
    if name in ("rate", "epsilon", "dead_zone", "tolerance", "goal", "momentum"):
        amount, positive = number(value, name), name in ("rate", "epsilon")
        if amount < 0 or (positive and amount == 0):
            raise Error(f"{name} must be {'above 0' if positive else '0 or more'}, not {value}")
        if name == "momentum" and amount >= 1:
            raise Error(f"momentum must be below 1, not {value}")
        return amount
    if name in ("batch", "exact", "decode", "scale") and not isinstance(value, int | np.bool_):
        raise Error(f"{name} must be True or False, not {value!r}")
    return value
