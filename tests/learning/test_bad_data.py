"""Bad data and settings get a message that names the cause."""

import numpy as np
import pytest

import mpcompile as mp

ROWS = [[1, 2], [3, 4]], [1, -1]
LONG = np.ones((5000, 2))
LONG[4000, 1] = np.nan


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        (([[1, "tall"], [3, 4]], [1, -1]), {}, "row 1, column 'x2' of the inputs .* not 'tall'"),
        (([[1, 2], [None, 4]], [1, -1]), {}, "row 2, column 'x1' of the inputs is missing"),
        ((LONG, np.ones(5000)), {}, "row 4001, column 'x2' of the inputs is missing"),
        (([[1, np.inf]], [1]), {}, "must be a number, not 'inf'"),
        (([[1, 1e200]], [1]), {}, "past the limit"),
        (([[1, 2], [3]], [1, -1]), {}, "differ in length"),
        (([], []), {}, "inputs are empty"),
        (
            ([[1], [2]], [1.5, "n/a"]),
            {"rule": "mlp"},
            "row 2, column 'y' of the targets is missing",
        ),
        (([[1], [2]], [1.5, "high"]), {"rule": "mlp"}, "not 'high'"),
        (([[1], [2]], ["a", None]), {}, "target of row 2 is missing"),
        (([[1], [2]], [1]), {}, "2 rows of inputs but 1 of targets"),
        (([[1], [2]], None), {}, "needs targets"),
        (([[1], [2]], [0.5, 2]), {}, "for real values use the rule adaline or mlp"),
        (ROWS, {"weights": [1, 2, 3]}, r"\(x1, x2\) need 2 weights, not 3"),
        (ROWS, {"bias": [1, 2]}, "one bias for each unit: 1, not 2"),
        (ROWS, {"bias": 1, "threshold": 1}, "not both"),
        (ROWS, {"bias": None, "threshold": 1}, "no bias"),
        (ROWS, {"rate": 0}, "rate must be above 0"),
        (ROWS, {"rate": float("nan")}, "rate must be a number"),
        (ROWS, {"max_epochs": 0}, "max_epochs must be a whole number from 1"),
        (ROWS, {"rule": "lms"}, "rule must be one of perceptron"),
        (ROWS, {"learning_rate": 1}, "no setting 'learning_rate'"),
        (ROWS, {"hidden": 3}, "no effect on the rule perceptron; it is for mlp"),
        (ROWS, {"convention": "hagan", "dead_zone": 1}, "only Fausett's"),
        (ROWS, {"encoding": "binary"}, "no encoding applies"),
        (ROWS, {"association": True}, "association units are Boolean"),
        (ROWS, {"test": 0.01}, "must leave some of 2 rows on each side"),
        (ROWS, {"rule": "mlp", "hidden": 0}, "hidden must be"),
        (ROWS, {"rule": "mlp", "hidden": 10**9}, "use fewer hidden units"),
        (ROWS, {"rule": "mlp", "weights": [1, 2]}, "a part for each layer"),
        (ROWS, {"rule": "mlp", "weights": [[[1]], [[1]]]}, r"layer 1 must have the shape \(1, 2\)"),
        (ROWS, {"rule": "mlp", "optimizer": "l-bfgs", "rate": 1}, "finds its own step"),
        (ROWS, {"rule": "hopfield"}, "patterns of -1/1 or 0/1"),
        (([[1, -1]], None), {"rule": "hamming", "probe": [1, 1, 1]}, "probes need 2 values a row"),
        ("a and b", {"order": "11,10"}, "every row once"),
        ("a and b", {"association": "a and c"}, "reads c, but the inputs are a, b"),
        ("a and b", {"rule": "hopfield"}, "not a Boolean function"),
        ("y = a and a[t-1]", {}, "has memory: one pattern can need different answers"),
        (" or ".join(f"x{i}" for i in range(21)), {}, "the limit is 20 inputs"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_the_cause_is_named(source, settings, message):
    with pytest.raises(mp.Error, match=message):
        mp.train(source, **settings)


@pytest.mark.parametrize("rule", ["perceptron", "adaline", "mlp"])
def test_a_constant_column_scales_to_no_nan(rule):
    rows = [[5, 10], [5, 20], [5, 30]], [-1, 1, 1]
    assert mp.train(rows, rule, scale=True).predict([[5, 10], [5, 30]]).tolist() == [-1, 1]


def test_scaling_names_a_constant_column():
    run = mp.train(({"flat": [5, 5], "steep": [1, 3]}, None), "scaling")
    assert run.scaled.tolist() == [[0, 0], [0, 1]] and "flat" in run.notes[0]
