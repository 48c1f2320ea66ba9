import json
import math
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import mpcompile as mp
from tests.reference import every_pattern

RULES = ["hebb", "perceptron", "adaline", "mlp"]


def test_xor_needs_more_than_one_neuron():
    comparison = mp.compare("x1 xor x2")
    assert not comparison.separable and comparison.weights is None
    assert [row.method for row in comparison.rows if row.correct] == ["compiled", "mlp"]
    assert "01 and 10 must fire, 00 and 11 must not, yet both pairs add up to (1, 1)" in str(
        comparison
    )
    assert "is at fault" not in str(comparison)


def test_a_rule_that_fails_on_a_separable_function_is_blamed():
    comparison = mp.compare("a and b and c and d")
    assert (comparison.weights, comparison.threshold) == ((1, 1, 1, 1), 4)
    assert comparison["hebb"].wrong == ("1111",) and comparison["perceptron"].correct
    assert "hebb: the rule is at fault" in str(comparison)


def test_bipolar_rows_match_the_textbook():
    comparison = mp.compare("x1 and x2", encoding="bipolar")
    assert (comparison["hebb"].weights, comparison["hebb"].threshold) == ((2, 2), 2)
    assert (comparison["perceptron"].weights, comparison["perceptron"].epochs) == ((1, 1), 2)


@pytest.mark.parametrize("convention", ["fausett", "hagan", "gurney"])
@pytest.mark.parametrize(("encoding", "false"), [("binary", 0), ("bipolar", -1)])
def test_every_neuron_is_measured_in_the_one_encoding(convention, encoding, false):
    options = {"convention": convention, "encoding": encoding, "weights": [3, 1, 0], "bias": -2}
    comparison = mp.compare("a or (b and not c)", **options)
    assert [row.method for row in comparison.rows] == ["compiled", "best hand-set", *RULES, "yours"]
    for row in (row for row in comparison.rows if row.weights):
        wrong, distances = [], []
        for a, b, c in every_pattern(3):
            inputs, target = [bit or false for bit in (a, b, c)], a or (b and not c)
            net = sum(w * x for w, x in zip(row.weights, inputs, strict=True)) - row.threshold
            wrong += [f"{a}{b}{c}"] * ((net >= 0) != target)
            distances.append((net if target else -net) / math.hypot(*row.weights))
        assert row.wrong == tuple(wrong) and row.margin == pytest.approx(min(distances))
        assert row.run is None or row.correct == mp.verify("a or (b and not c)", row.run).equal
    assert comparison["yours"].angle == pytest.approx(math.degrees(math.acos(7 / 60**0.5)))


def test_dont_cares_can_make_a_function_separable():
    table = mp.TruthTable(["a", "b"], ["y"], [[0], [1], [1], [0]], [[1], [1], [1], [0]])
    assert mp.compare(table).weights == (1, 1)


@pytest.mark.parametrize("source", ["a and not a", "a or not a", "not a"])
def test_degenerate_functions_get_a_report(source, tmp_path):
    comparison = mp.compare(source)
    mp.save(comparison, tmp_path / "report.html")
    assert comparison["best hand-set"].correct


def test_each_output_has_its_own_contest(cli):
    record = json.loads(cli("compare", "s = a xor b; c = a and b", "--json")[1])
    assert record["outputs"]["s"]["certificate"]["total"] == [1, 1]
    assert record["outputs"]["c"]["weights"] == [1, 1]
    assert mp.compare("s = a xor b; c = a and b", only="c").separable


def test_the_exercise_is_answered(cli):
    out = cli("compare", "x1 and x2", "--threshold", "1")[1]
    assert "no integers work, but the weights w1=0.5, w2=0.5 do" in out
    assert "0 < 1; w2 < 1; w1 < 1; w1 + w2 >= 1" in out
    assert "No weights work with threshold -1" in cli("compare", "a or b", "--threshold", "-1")[1]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("y = x[t-1]", {}, "has memory"),
        (" or ".join(f"x{i}" for i in range(17)), {}, "the limit is 16 inputs"),
        ("1", {}, "no inputs"),
        ("a", {"bias": 1}, "a bias goes with weights"),
        ("a", {"only": "z"}, "there is no output 'z'"),
        ("p = a; q = not a", {"weights": [1], "bias": 0}, "choose among p, q with --only"),
    ],
)
def test_bad_input_names_its_cause(source, options, message):
    with pytest.raises(mp.Error, match=message):
        mp.compare(source, **options)


def test_the_report_stands_alone_and_keeps_names_as_text(tmp_path):
    names = ["</script><script>", 'a id="$x$']
    table = mp.TruthTable(names, ["<img src=x>"], [[0], [0], [0], [1]])
    mp.save(mp.compare(table), tmp_path / "report.html")
    page = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser")
    assert not page.select("script, img, link, [src]")
    assert len(page.select("svg")) == 1 + 6 + 4 and len(page.select("details table")) == 4
    assert all(name in page.select_one(".gallery").text for name in names)
    ids = [tag["id"] for tag in page.select("[id]")]
    links = [tag["xlink:href"][1:] for tag in page.select("use")]
    assert len(ids) == len(set(ids)) and set(links) <= set(ids)


def test_the_table_is_written_in_every_form(cli):
    assert cli("compare", "a or b", "-o", "t.csv", "-o", "t.md", "-o", "t.txt")[0] == 0
    assert 'y,best hand-set,1,"1, 1",0.5,' in Path("t.csv").read_text()
    assert "| perceptron" in Path("t.md").read_text()
    assert cli("compare", "a or b", "-o", "t.png")[0] == 2
