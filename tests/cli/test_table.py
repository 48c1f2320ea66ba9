import io
import json
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "data/cases/files"


def test_the_table_goes_to_stdout_and_the_reading_to_stderr(cli):
    assert cli("table", "f(a, b) = Σm(1) + d(2)") == (
        0,
        "a  b  |  f\n0  0  |  0\n0  1  |  1\n1  0  |  -\n1  1  |  0\n",
        "read as\n  inputs: a, b\n  f = Σm(1) + d(2)\n  outputs: f\n",
    )


def test_a_table_is_saved_but_never_over_its_source(cli):
    assert cli("table", "not a", "-o", "t.csv")[:2] == (0, "")
    assert cli("table", "t.csv", "-o", "t.csv")[0] == 2
    assert Path("t.csv").read_text() == "a,y\n0,1\n1,0\n"


@pytest.mark.parametrize("name", ["adder.blif", "adder.v", "my table (1).CSV", "data/adder"])
def test_a_mistyped_file_name_is_a_missing_file(cli, name):
    code, _, err = cli("table", name)
    assert (code, err) == (2, f"error: cannot read {Path(name)}: No such file or directory\n")


@pytest.mark.parametrize("text", ["rain.cold", "u.v", "a + b.v", "a and b # see a.txt"])
def test_a_dot_is_still_and(cli, text):
    assert cli("table", text)[0] == 0


@pytest.mark.parametrize(
    "name",
    [
        *("clean.csv", "notes.md", "equations.txt", "symbols.aag", "default_fd.pla", "gates.v"),
        *("offset_constants.blif", "lower_wide_xor.bench", "unicode_text.txt"),
    ],
)
def test_standard_input_is_known_by_its_content(cli, monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO((SAMPLES / name).read_bytes())))
    piped, named = (json.loads(cli("table", word, "--json")[1]) for word in ("-", SAMPLES / name))
    assert piped == named


@pytest.mark.parametrize("option", ["--outputs=y", "--missing=0", "--top=main"])
def test_an_option_that_would_be_ignored_is_refused(cli, option):
    code, _, err = cli("table", "a or b", option)
    assert code == 2
    assert "applies only to" in err
