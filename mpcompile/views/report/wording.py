"""What a comparison says, in whatever form it is written."""

from collections.abc import Iterable

from mpcompile.learning.comparison import Comparison
from mpcompile.learning.contest import COMPILED, Contest, Row
from mpcompile.learning.values import number_text as rounded
from mpcompile.model.names import listed
from mpcompile.model.numbers import Exact
from mpcompile.proof.replay import number_text

HEADER = (
    "method",
    "neurons",
    "weights",
    "threshold",
    "epochs",
    "stop",
    "verdict",
    "margin",
    "angle",
)
_MAX_CONDITIONS = 16
_MAX_WEIGHTS_SHOWN, _MAX_WRONG_DIGITS = 8, 12
_WHY_IT_FAILS = {
    "hebb": "it adds up the patterns in one pass and never looks at its errors",
    "perceptron": "it is sure to get there, but needs more epochs",
    "adaline": "it seeks the least squared error, which need not put every row on its side",
    "mlp": "its descent ended short of a solution",
}


def cells(row: Row, full: bool = False) -> list[str]:
    """Return a row of the table. `full` keeps all that a spreadsheet could use."""

    def number(value: Exact | float | None, digits: int) -> str:
        if value is None:
            return ""
        if not isinstance(value, float) and (row.run is None or value.denominator == 1):
            return number_text(value)
        return rounded(round(float(value), 15 if full else 6), 15 if full else digits)

    weights = [number(weight, 3) for weight in row.weights or ()]
    if len(weights) > _MAX_WEIGHTS_SHOWN and not full:
        weights[_MAX_WEIGHTS_SHOWN - 2 :] = ["..."]
    few = 1 + _MAX_WRONG_DIGITS // len(row.wrong[0]) if row.wrong else 0
    wrong = listed(row.wrong, len(row.wrong) if full else few)
    return [
        row.method,
        str(row.neurons),
        ", ".join(weights),
        number(row.threshold, 3),
        number(row.epochs, 0),
        row.stop or "",
        f"wrong on {wrong}" if row.wrong else "proved" if row.method == COMPILED else "right",
        number(row.margin, 3),
        "" if row.angle is None else str(row.angle) if full else f"{row.angle:.1f}",
    ]


def findings(contest: Contest) -> list[str]:
    """Say whether one neuron can do it, and answer the exercise if one was set."""
    weights, threshold, smallest, certificate = contest.separation
    if weights is None:
        return [
            f"{contest.output} is not linearly separable, so no single neuron can compute it:",
            f"{certificate}.",
            "Any weights give both the same total, so no threshold can lie between them.",
        ]
    kind = "The smallest integer weights" if smallest else "The smallest integer weights found"
    lines = [
        f"{contest.output} is linearly separable, so one neuron can compute it.",
        f"{kind} are {_named(weights)}, with threshold {threshold}.",
    ]
    if contest.asked is None:
        return lines
    asked = number_text(contest.asked)
    if contest.answer is None:
        lines.append(f"No weights work with threshold {asked}.")
    elif all(weight.denominator == 1 for weight in contest.answer):
        lines.append(f"With threshold {asked}, the weights {_named(contest.answer)} work.")
    else:
        named = _named(contest.answer)
        lines.append(f"With threshold {asked} no integers work, but the weights {named} do.")
    if len(contest.fires) <= _MAX_CONDITIONS:
        conditions = (
            f"{_weight_sum(point)} {'>=' if fires else '<'} {asked}"
            for point, fires in zip(contest.points.tolist(), contest.fires, strict=True)
        )
        lines.append(f"The rows ask for just this: {'; '.join(conditions)}.")
    return lines


def remarks(contest: Contest) -> list[str]:
    """Say who is to blame for each failure."""
    failed = [row.method for row in contest.rows if row.run and row.wrong]
    lines = []
    if contest.separation.certificate:
        units = [rule for rule in failed if rule != "mlp"]
        failed = [rule for rule in failed if rule == "mlp"]
        lines.append(f"{listed(units)}: cannot succeed here, since each trains a single neuron.")
    lines += [f"{r}: the rule is at fault, not the function; {_WHY_IT_FAILS[r]}." for r in failed]
    lines += [
        f"{row.method}: its training counts {row.run.misclassified:,} wrong, since to it a sum "
        "exactly at the threshold is no answer; a neuron fires there."
        for row in contest.rows
        if row.run and row.run.misclassified != len(row.wrong)
    ]
    return lines


def key(comparison: Comparison) -> str:
    levels = "-1/1" if comparison.encoding == "bipolar" else "0/1"
    return (
        f"All weights are for {levels} inputs, in the order {listed(comparison.table.inputs, 16)}. "
        "The margin is the distance from the decision plane to the nearest row, negative if a row "
        "is on the wrong side. The angle, in degrees, is to the best hand-set neuron."
    )


def _named(weights: Iterable[Exact]) -> str:
    return ", ".join(f"w{i}={number_text(weight)}" for i, weight in enumerate(weights, 1))


def _weight_sum(point: list[int]) -> str:
    terms = " ".join(f"{'+' if x > 0 else '-'} w{i}" for i, x in enumerate(point, 1) if x)
    return "-" + terms[2:] if terms.startswith("-") else terms[2:] or "0"
