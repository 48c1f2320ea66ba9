"""The settings of an MLP that the user left open."""

from fractions import Fraction
from typing import Any

import numpy as np

from mpcompile.errors import Error, LimitError
from mpcompile.learning.data import Data
from mpcompile.learning.mlp.starts import hidden_sizes, make_layers
from mpcompile.learning.settings import Settings, is_unset
from mpcompile.learning.units.rates import round_down
from mpcompile.learning.values import floats

# For each optimiser, the epochs over which it is judged to have stalled.
WINDOWS = {
    "levenberg-marquardt": 8,
    "l-bfgs": 30,
    "conjugate-gradient": 50,
    "momentum": 1000,
    "descent": 2000,
}
DESCENTS: dict[str, dict[str, Any]] = {
    "momentum": {"rate": Fraction(1, 2), "momentum": Fraction(9, 10)},
    "descent": {"rate": Fraction(1, 10), "momentum": 0},
}
MAX_SYSTEM = 4000  # equations that Levenberg-Marquardt solves at each step
QUICK_STEP = 50_000  # weights x equations, up to which it beats L-BFGS on real-valued data
FUNCTION_STEP = 2_000_000  # and on Boolean functions, where every row must come out right
WORK_BUDGET = 10_000_000_000  # products, which set the default number of epochs
FEWEST_EPOCHS, MOST_EPOCHS = 300, 50_000


def with_defaults(data: Data, test: Data | None, settings: Settings) -> Settings:
    hidden = hidden_sizes(data, settings)
    weights, errors = make_layers(data, hidden, "tanh").size, int(np.count_nonzero(data.care))
    system = min(weights, errors)
    optimizer = _optimizer(settings, weights * system, is_function(data))
    newton, textbook = (
        optimizer == "levenberg-marquardt",
        optimizer not in ("levenberg-marquardt", "l-bfgs"),
    )
    if newton and system > MAX_SYSTEM:
        raise LimitError(
            f"Levenberg-Marquardt would solve {system:,} equations an epoch, and the limit is "
            f"{MAX_SYSTEM:,}; use the optimizer l-bfgs"
        )
    work = weights * errors * (max(1, system / 16) if newton else 1) + 100_000
    if settings.batch is False:
        work = 50_000 * len(data)
    elif optimizer == "conjugate-gradient":
        work *= 10
    given, early = not is_unset(settings.weights), test is not None and settings.patience != 0
    goal = settings.goal
    if goal is None and data.false_target is None:
        goal = round_down(float(floats(data.targets).var(axis=0).mean()) / 10_000 or 1e-12)
    usual: dict[str, Any] = {
        "activation": "logistic" if textbook else "tanh",
        "scale": not given and not (textbook and _is_modest(data)),
        "restarts": 0 if given or early else 200 if is_function(data) else 2,
        "patience": WINDOWS[optimizer] if early else 0,
        "max_epochs": min(MOST_EPOCHS, max(FEWEST_EPOCHS, int(WORK_BUDGET / work))),
        **DESCENTS.get(optimizer, {}),
    }
    chosen = {name: value for name, value in usual.items() if getattr(settings, name) is None}
    return settings.filled(hidden=hidden, optimizer=optimizer, goal=goal, **chosen)


def is_function(data: Data) -> bool:
    """Whether inputs and targets are Boolean, so that enough units should get every row right."""
    return data.false_input is not None and data.false_target is not None


def _optimizer(settings: Settings, step: int, function: bool) -> str:
    descends = settings.rate is not None or bool(settings.momentum) or settings.batch is False
    if settings.optimizer is None and descends:
        return "momentum" if settings.momentum else "descent"
    if settings.optimizer is None:
        quick = step <= (FUNCTION_STEP if function else QUICK_STEP)
        return "levenberg-marquardt" if quick else "l-bfgs"
    if descends and settings.optimizer not in ("descent", "momentum"):
        raise Error(
            f"{settings.optimizer} finds its own step over the whole batch; "
            "rate, momentum and batch are for the optimizers descent and momentum"
        )
    return settings.optimizer


def _is_modest(data: Data) -> bool:
    """Whether the numbers are of the size that the textbooks' starting weights are meant for."""
    return all(0.1 <= np.abs(array).max(initial=0) <= 5 for array in (data.inputs, data.targets))
