"""What to tell the user about a run of one layer that did not get every row right."""

from typing import TYPE_CHECKING

import numpy as np

from mpcompile.learning.values import floats

if TYPE_CHECKING:
    from mpcompile.learning.units.run import UnitRun


def advice(run: "UnitRun") -> list[str]:
    settings, notes = run.settings, []
    if run.rule == "adaline" and run.stop in ("cycle", "max-epochs"):
        limit = run.stable_rate or np.inf
        if float(settings.rate or 0) >= limit * (1 - 1e-6):
            return [f"the weights cannot settle: the rate must be below {limit:.4g}"]
    if run.correct or run.stop == "diverged":
        return []
    if run.data.false_target == 0 and (run.rule == "hebb" or run.has_dead_zone):
        notes.append("a target of 0 teaches this rule nothing; try the target encoding bipolar")
    elif run.data.false_target == 0 and run.rule == "adaline":
        notes.append("ADALINE steps at 0, not between 0 and 1; try the target encoding bipolar")
    elif run.rule == "perceptron" and run.stop == "cycle":
        line = "line" if run.bias is not None else "line through the origin"
        notes.append(f"no {line} separates these rows; try association units, or the rule mlp")
    elif run.misclassified and run.stop in ("one-pass", "converged"):
        notes.append("this rule can miss a separating line; the perceptron finds one if it exists")
    if run.stop != "cycle" and run.data.false_input is None and not settings.scale:
        sizes = np.abs(floats(run.data.inputs)).max(axis=0)
        if sizes.max() > 20 or sizes.max() < 0.05:
            notes.append("inputs far from 1 in size are learned slowly; try the setting scale")
    return notes
