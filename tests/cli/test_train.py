import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import mpcompile as mp
from tests.reference import every_pattern, network_answers

GURNEY_OR = "x1 or x2", "--convention", "gurney", "--rate", "0.3", "--weights", "0.1,0.2"
FLOWERS = "length,width,kind\n1.4,0.2,small\n1.3,0.3,small\n4.7,1.4,large\n4.5,1.5,large\n"


def result(cli, *words):
    code, out, err = cli("train", *words, "--json")
    assert code == 0, err
    return json.loads(out, parse_constant=pytest.fail)


def test_the_epoch_table_is_the_lecturers(cli):
    code, out, _ = cli("train", *GURNEY_OR, "--threshold", "0.5")
    lines = [line.split() for line in out.splitlines()]
    assert lines[2] == [
        "epoch",
        "x1",
        "x2",
        "net",
        "output",
        "target",
        "Δw1",
        "Δw2",
        "Δθ",
        "w1",
        "w2",
        "θ",
    ]
    assert lines[3] == ["0", "0.1", "0.2", "0.5"]
    assert lines[5] == ["1", "0", "1", "-0.3", "0", "1", "0", "0.3", "-0.3", "0.1", "0.5", "0.2"]
    assert code == 0 and out.endswith("solved after 3 epochs: every row right\n")


def test_files_hold_the_table_the_plot_and_the_network(cli):
    names = ["t.csv", "t.md", "t.tex", "p.svg", "n.mpn"]
    code, *_ = cli("train", *GURNEY_OR, "--threshold", 0.5, *(w for n in names for w in ("-o", n)))
    *_, last = csv.DictReader(Path("t.csv").read_text().splitlines())
    assert code == 0 and (last["w1"], last["w2"], last["theta"]) == ("0.4", "0.5", "0.2")
    assert r"$\Delta$w1" in Path("t.tex").read_text() and "| Δw1 |" in Path("t.md").read_text(
        "utf-8"
    )
    assert "decision line" in Path("p.svg").read_text("utf-8")
    assert network_answers(mp.load("n.mpn"), every_pattern(2)) == [[0], [1], [1], [1]]


def test_a_long_table_is_cut_unless_all_is_asked_for(cli):
    words = "train", "a and b", "--rule", "adaline", "--rate", "0.001", "--max-epochs", 100
    assert cli(*words)[1].count("\n") < 80 < 400 < cli(*words, "--all")[1].count("\n")


def test_negative_weights_ratios_and_no_bias_are_read(cli):
    found = result(cli, "a or b", "--weights", "-1.5,-1/2", "--bias", "none", "--max-epochs", 1)
    assert found["table"][0]["net"] == -2 and found["bias"] is None


def test_divergence_names_the_largest_stable_rate_in_valid_json(cli):
    found = result(cli, "a and b", "--rule", "adaline", "--batch", "--rate", 1e6)
    assert found["stop"] == "diverged" and "largest stable rate is 2" in found["reason"]


def test_backpropagation_takes_weights_layer_by_layer(cli):
    start = "--weights", "-0.27;-0.41|0.09,-0.17", "--bias", "-0.48,-0.13|0.48"
    found = result(cli, "1,1.7071067811865475", "--rule", "backprop-step", *start)
    assert found["steps"][0]["error"] == pytest.approx(1.2608247530971957)


def test_memories_take_typed_rows_and_labelled_files(cli):
    found = result(cli, "1,1,1,0", "--rule", "hopfield", "--probe", "0,0,1,0")
    assert found["recall"][0]["state"] == [1, 1, 1, 0]
    Path("fruit.csv").write_text("fruit,a,b,c\nbanana,-1,1,-1\npineapple,-1,-1,1\n")
    assert (
        "tie: banana, pineapple"
        in cli("train", "fruit.csv", "--rule", "hamming", "--probe", "1,1,1")[1]
    )


@pytest.mark.parametrize(
    "text",
    [
        FLOWERS,
        "\ufeff" + FLOWERS.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "Flowers, measured\n\n" + FLOWERS.replace(",", "\t") + "\n\n",
    ],
)
def test_data_files_are_read_as_people_save_them(cli, text):
    Path("flowers.csv").write_bytes(text.encode())
    found = result(cli, "flowers.csv", "--probe", "1,0;5,2")
    assert found["input_names"] == ["length", "width"] and found["outputs"] == ["small", "large"]
    assert len(found["table"]) == 4 * found["epochs"]


def test_data_may_come_on_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FLOWERS.encode())))
    assert result(cli, "-")["correct"]


def test_one_measurement_beside_a_label_is_a_table(cli):
    Path("heights.csv").write_text("height,kind\n0.5,cat\n1.5,horse\n0.4,cat\n")
    assert result(cli, "heights.csv", "--probe", "2")["outputs"] == ["horse"]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (("1.4,0.2", "1.4,NA"), "line 2: column width has no value"),
        (("4.7", ""), "line 4: column length has no value"),
        (("1.3", "1.3cm"), "line 3: column length holds '1.3cm', which is no number"),
        (("1.4,0.2", "1.4,O.2"), "line 2: column width holds 'O.2'"),
        (("4.5,1.5,large", "4.5,1.5,"), "target of row 4 is missing"),
    ],
)
def test_a_slip_in_a_file_is_pointed_at(cli, slip, message):
    Path("flowers.csv").write_text(FLOWERS.replace(*slip))
    code, out, err = cli("train", "flowers.csv", "--rule", "mlp")
    assert (code, out) == (2, "") and message in err


def test_a_truth_table_follows_the_convention_and_a_bipolar_one_stands_as_written(cli):
    Path("binary.csv").write_text("a,b,y\nF,F,F\nF,T,F\nT,F,F\nT,T,T\n")
    Path("bipolar.csv").write_text("a,b,s,c\n-1,1,1,-1\n1,1,-1,1\n-1,-1,-1,-1\n1,-1,1,-1\n")
    assert result(cli, "binary.csv", "--rule", "hebb")["weights"] == [2, 2]
    assert result(cli, "binary.csv", "--rule", "hebb", "--as-written")["weights"] == [1, 1]
    found = result(cli, "bipolar.csv", "--rule", "hebb")
    assert found["table"][0]["inputs"] == [-1, 1] and found["weights"] == [[0, 0], [2, 2]]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "t.docx"], "cannot tell a format"),
        (["--plot", "surface", "-o", "t.csv", "-o", "p.png"], "no plot 'surface'; it has boundary"),
        (["--weights", "1", "-o", "t.csv"], "need 2 weights, not 1"),
        (["--rate", "0,5"], "rate must be a number, not '0,5'"),
    ],
)
def test_a_refusal_writes_nothing(cli, words, message):
    code, _, err = cli("train", "a and b", *words)
    assert code == 2 and message in err and not list(Path().iterdir())


def test_a_changed_function_is_said_when_the_network_is_saved(cli):
    _, _, err = cli("train", "xor(a, b, c, d, e)", "--rule", "mlp", "--hidden", 3, "-o", "n.mpn")
    assert "warning: step units change the MLP's function" in err


def test_exercises_load_no_heavy_library():
    script = """
import sys
from mpcompile.cli.main import main
for rule in ("hebb", "perceptron", "adaline", "delta-sigmoid", "mlp"):
    assert main(["train", "a and b", "--rule", rule]) == 0
assert not {"numba", "matplotlib", "scipy", "pandas", "highspy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
