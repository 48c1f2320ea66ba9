import json
import subprocess
import sys
from pathlib import Path

import pytest

XOR = ("simulate", "x1 xor x2")


def answers(out):
    return [answer["outputs"]["y"] for answer in json.loads(out)["answers"]]


def test_the_time_table_marks_each_answer_against_its_pattern(cli):
    code, out, _ = cli(*XOR, "x1=01", "x2=11")
    assert code == 0
    assert out.splitlines() == [
        "step  pattern  |  x1  x2  |  z1  z2  |  y  |  answer",
        "   0        0  |   0   1  |   0   0  |  0  |",
        "   1        1  |   1   1  |   0   1  |  0  |",
        "   2           |   0   0  |   0   0  |  1  |  to pattern 0: x1=0 x2=1 -> y=1",
        "   3           |   0   0  |   0   0  |  0  |  to pattern 1: x1=1 x2=1 -> y=0",
    ]


@pytest.mark.parametrize("options", [[], ["--timing", "hold"], ["--target", "mp", "-O0"]])
def test_the_answers_are_the_same_however_it_is_compiled(cli, options):
    assert answers(cli(*XOR, "x2=0,0,1,1", *options, "x1=01_10", "--json")[1]) == [0, 1, 0, 1]


def test_a_network_file_is_stepped_as_it_is(cli):
    Path("n.mpn").write_text("inputs: x\ny = 0.7*x + 0.1*y >= 0.8\ninitial: y\noutputs: y\n")
    record = json.loads(cli("simulate", "n.mpn", "x=110", "--steps", "--length", 5, "--json")[1])
    assert record["inputs"] == {"x": [1, 1, 0, 0, 0]}
    assert record["outputs"] == {"y": [1, 1, 1, 0, 0]}


def test_no_values_mean_every_pattern_unless_order_matters(cli):
    assert answers(cli("simulate", "a and not b", "--json")[1]) == [0, 0, 1, 0]
    code, _, err = cli("simulate", "a and b[t-1]")
    assert code == 2
    assert "as in a=0110 b=0110" in err


def test_a_network_without_inputs_needs_no_values(cli):
    assert answers(cli("simulate", "y = not y[t-1]", "--json")[1]) == [1, 0] * 8


@pytest.mark.parametrize(
    "content",
    [
        b"x1,x2\n0,0\n1,0\n",
        b"0 0\n1 0\n",
        "x2;note;x1\r\nF;first;F\r\nF;second;T\r\n".encode("utf-16"),
    ],
)
def test_a_stimulus_file_is_read_as_people_save_it(cli, content):
    Path("in.csv").write_bytes(content)
    assert answers(cli("simulate", "x1 and not x2", "--stimulus", "in.csv", "--json")[1]) == [0, 1]


def test_a_saved_trace_replays_as_a_stimulus(cli):
    assert cli(*XOR, "x1=0110", "x2=0011", "-o", "run.csv", "-o", "run.txt")[:2] == (0, "")
    assert cli(*XOR, "--stimulus", "run.csv", "--steps")[1] == Path("run.txt").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["x1=01"], "no values are given for x2"),
        (["x1=01", "x2=0"], "'x1' has 2 values but 'x2' has 1 value"),
        (["x1=01", "x2=02"], "x2=02\n      ^"),
        (["x1=0", "x1=1"], "given twice"),
        (["x1=0", "x2=0", "x3=0"], "there is no input 'x3'"),
        (["0110"], "cannot read '0110'"),
        (["x1=0", "x2=0", "--show", "q"], "no input, neuron or output 'q'"),
        (["x1=0", "x2=0", "--length", 10**12], "past the limit"),
        (["x1=0", "x2=0", "-o", "run.doc"], ".vcd"),
        (["x1=0", "--stimulus", "bad.csv"], "not both"),
        (["--stimulus", "bad.csv"], "bad.csv, line 3: x2 must be 0 or 1, not '2'"),
        (["--stimulus", "bad.csv", "-o", "bad.csv"], "would replace"),
        (["--stimulus", "none.csv"], "cannot read none.csv"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(cli, words, message):
    Path("bad.csv").write_text("x1,x2\n0,1\n1,2\n")
    code, out, err = cli(*XOR, *words, "-o", "run.csv")
    assert (code, out) == (2, "")
    assert message in err
    assert [path.name for path in Path().iterdir()] == ["bad.csv"]


def test_a_small_run_loads_no_heavy_library():
    script = (
        "import sys; from mpcompile.cli.main import main;"
        "main(['simulate', 'a xor b', 'a=01', 'b=11']);"
        "sys.exit(any(m in sys.modules for m in ('llvmlite', 'numba', 'matplotlib', 'pandas')))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_bus_takes_a_number_for_each_pattern(cli):
    Path("n.mpn").write_text("inputs: a[10] a[9] a[8]\ny = a[8] >= 1\noutputs: y")
    out = cli("simulate", "n.mpn", "a=6,0b001,-3", "--json")[1]
    rows = [list(answer["inputs"].values()) for answer in json.loads(out)["answers"]]
    assert rows[:3] == [[1, 1, 0], [0, 0, 1], [1, 0, 1]]
    for wrong in ("a=8", "a=-5", "a=011"):
        assert "a is a bus of 3 bits" in cli("simulate", "n.mpn", wrong)[2]
