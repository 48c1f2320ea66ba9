import json
from pathlib import Path

import pytest

import mpcompile as mp
from mpcompile.api.sources import read_source
from tests.notation.columns import columns

LINES = (Path(__file__).parents[1] / "data/cases/expressions.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", [c for c in CASES if "inputs" in c], ids=lambda c: c["text"])
def test_an_expression_and_its_shown_reading_give_the_stated_function(case):
    source = read_source(case["text"])
    for circuit in (source.logic, read_source(source.reading).logic):
        assert list(circuit.inputs) == case["inputs"]
        assert list(columns(circuit).items()) == list(case["outputs"].items())


@pytest.mark.parametrize("case", [c for c in CASES if "error" in c], ids=lambda c: c["text"])
def test_an_expression_with_no_one_meaning_is_refused(case):
    with pytest.raises(mp.Error):
        read_source(case["text"])
