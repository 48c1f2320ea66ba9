import json
from pathlib import Path

import pytest

import mpcompile as mp

FOLDER = Path(__file__).parents[2] / "data/cases"
CASES = [json.loads(line) for line in (FOLDER / "files.jsonl").read_text("utf-8").splitlines()]
CAUSES = {
    "contradiction.csv": "lines 3 and 5 disagree on y at a=1 b=1",
    "only_ones.csv": "--missing 0",
    "undefined_signal.blif": "ghost",
    "cycle.blif": "qn",
    "truncated.aag": "ends",
}


@pytest.mark.parametrize("case", [c for c in CASES if "inputs" in c], ids=lambda c: c["file"])
def test_a_file_gives_the_stated_function(case):
    table = mp.table(FOLDER / "files" / case["file"])
    assert list(table.inputs) == case["inputs"]
    assert [(name, table.bits(name)) for name in table.outputs] == list(case["outputs"].items())


@pytest.mark.parametrize("name", [c["file"] for c in CASES if "error" in c])
def test_a_faulty_file_is_refused_with_its_cause(name):
    with pytest.raises(mp.Error, match=CAUSES[name]):
        mp.load(FOLDER / "files" / name)
