"""The worked results in data/learning.json, which were computed in exact fractions."""

import json
from pathlib import Path

import numpy as np
import pytest

import mpcompile as mp

CASES = json.loads((Path(__file__).parents[1] / "data" / "learning.json").read_text("utf-8"))
NEUTRAL = {"rate": 1, "weights": 0, "bias": 0, "threshold": 0, "dead_zone": 0, "batch": False}
NEUTRAL |= {"max_epochs": 1000, "tolerance": 0, "momentum": 0}


def assert_matches(found, expected):
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_matches(getattr(found, name), value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_matches(*pair)
    elif isinstance(expected, str | None):
        assert found == expected
    else:
        assert np.ndim(found) == 0
        assert abs(found - expected) <= 1e-9 * max(1, abs(expected))


@pytest.mark.parametrize("rest", [{}, NEUTRAL], ids=["our defaults", "every setting given"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_worked_case(case, rest):
    rows, settings = (case["inputs"], case["targets"]), rest | case["settings"]
    run = mp.train(rows, rule=case["rule"], convention=case.get("convention"), **settings)
    assert_matches(run, case["expected"])


@pytest.mark.parametrize(
    ("name", "expression", "extra"),
    [
        ("hebb-and-bipolar", "x1 and x2", {}),
        ("hebb-and-binary", "x1 and x2", {"encoding": "binary"}),
        ("perceptron-fausett-and-binary-bipolar", "x1 and x2", {"encoding": "binary"}),
        ("perceptron-hagan-xor-cycle", "x1 xor x2", {}),
        ("perceptron-gurney-or", "x1 or x2", {}),
        ("perceptron-gurney-association-xor", "x1 xor x2", {"association": "x1 and x2"}),
        ("adaline-gurney-and", "x1 and x2", {}),
        ("delta-sigmoid-gurney-or", "x1 or x2", {}),
    ],
)
def test_an_expression_gives_the_books_rows(name, expression, extra):
    case = next(case for case in CASES if case["id"] == name)
    run = mp.train(expression, case["rule"], case["convention"], **case["settings"], **extra)
    assert_matches(run, case["expected"])
