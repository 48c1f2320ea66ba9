import csv
import json
from pathlib import Path

import pytest
from openpyxl import Workbook


def marks(cli, sheet, *options, name="answers.csv", source="x1 and x2"):
    if sheet is not None:
        Path(name).write_text(sheet, "utf-8")
    _, out, err = cli("verify", source, "--each", name, "--json", *options)
    assert out, err
    return [row["result"] for row in json.loads(out)]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["a nor b", "--weights", "-1,-1", "--threshold", "-0.5"], 0),
        (["a nor b", "--weights", "-1,-1", "--bias", "-1", "--encoding", "bipolar"], 0),
        (["a nor b", "p nor q", "--by-position"], 0),
        (["a nor b", "a nand b"], 1),
        (["a nor b", "p nor q"], 2),
        (["a nor b"], 2),
        (["a nor b", "a", "--weights", "1,1"], 2),
        (["-", "-"], 2),
        (["y = x[t-70] or y[t-1]", "y = x[t-71] or y[t-1]", "--budget", "0"], 3),
    ],
)
def test_the_exit_code_is_the_verdict(cli, words, code):
    assert cli("verify", *words)[0] == code


def test_json_gives_the_counterexample(cli):
    verdict = json.loads(cli("verify", "a or b", "a xor b", "--json")[1])
    assert (verdict["equal"], verdict["counterexample"]) == (False, {"a": 1, "b": 1})


def test_a_reading_option_goes_to_the_source_that_it_suits(cli):
    Path("ones.csv").write_text("a,b,y\n1,1,1\n")
    assert cli("verify", "a or b", "ones.csv", "--missing", "any")[0] == 0
    assert cli("verify", "a or b", "ones.csv", "--missing", "0")[0] == 1


def test_a_bad_row_spoils_only_itself(cli):
    sheet = (
        "Week 3\n\nName,W1,W2,Threshold\nr1,1,1,2\nr2,1,1,1\nr3,one,1,2\nr4,1,1\nr5,,,\n"
        'r6,1,1,2,5\nr7,1e999999,1,2\nr8,"1,1,2\nr9,0.7,0.1,0.8\n'
    )
    assert marks(cli, sheet) == ["right", "wrong", *["unreadable"] * 6, "right"]


@pytest.mark.parametrize(
    "sheet",
    [
        "s1,1,1,2\ns2,1,1,1\n",
        'student,weights,bias\ns1,"1,1",-2\ns2,1 1,-1\n',
        "id;x2;x1;θ\n1;0,5;0,5;1\n2;1,5;0,5;1\n",
        "id\tweight 1\tweight 2\tb\tencoding\n1\t1\t1\t-1\tBipolar\n2\t1\t1\t-1\t\n",
        "name,answer\ns1,not (x1 nand x2)\ns2,x1 or x2\n",
    ],
)
def test_sheets_are_read_as_people_lay_them_out(cli, sheet):
    assert marks(cli, sheet) == ["right", "wrong"]


def test_inputs_named_like_the_bias_stay_inputs(cli):
    assert marks(cli, "name,a,b,t\ns1,1,-1,1\n", source="a and not b") == ["right"]


def test_a_cell_may_hold_a_whole_network(cli):
    sheet = (
        "name,answer\ns1,u = x1 - x2 >= 1; v = x2 - x1 >= 1; out = u + v >= 1\n"
        's2,"u = x1 + x2 >= 2\ny = x1 + x2 - 2*u >= 1"\ns3,y = x1 + x2 >= 1\n'
    )
    assert marks(cli, sheet, source="x1 xor x2") == ["right", "right if held", "wrong"]


def test_the_exercise_may_fix_the_threshold(cli):
    book = Workbook()
    for row in (["name", "w1", "w2"], ["s1", 2, 1.5], ["s2", 1, 1]):
        book.active.append(row)
    book.save("a.xlsx")
    assert marks(cli, None, "--threshold", "3", name="a.xlsx") == ["right", "wrong"]


def test_answers_may_be_files_but_only_beside_the_sheet(cli):
    Path("class").mkdir()
    for name in ("class/s1.mpn", "key.mpn"):
        Path(name).write_text("inputs: x1 x2\ny = x1 + x2 >= 2\noutputs: y\n")
    sheet = "name,file\ns1,s1.mpn\ns2,../key.mpn\ns3,lost.mpn\n"
    assert marks(cli, sheet, name="class/a.csv") == ["right", "unreadable", "unreadable"]


def test_marks_are_safe_to_open_in_a_spreadsheet(cli):
    Path("a.csv").write_text("name,w1,w2,threshold\n=1+1,1,1,2\n@s2,1,1,1\n")
    code, _, err = cli("verify", "x1 and x2", "--each", "a.csv", "-o", "marks.csv")
    rows = list(csv.reader(Path("marks.csv").read_text().splitlines()))
    assert [row[:2] for row in rows[1:]] == [["'=1+1", "right"], ["'@s2", "wrong"]]
    assert code == 1 and "1 right, 1 wrong" in err


def test_marks_never_replace_the_answers(cli):
    Path("a.csv").write_text(sheet := "name,w1,w2,threshold\ns1,1,1,2\n")
    assert cli("verify", "x1 and x2", "--each", "a.csv", "-o", "a.csv")[0] == 2
    assert Path("a.csv").read_text() == sheet


@pytest.mark.parametrize("sheet", ["", "name,w1,w2,threshold\n", "name,p,q,r\ns1,1,1,2\n"])
def test_a_sheet_without_answers_is_refused(cli, sheet):
    Path("a.csv").write_text(sheet)
    code, _, err = cli("verify", "x1 and x2", "--each", "a.csv")
    assert code == 2 and "heading" in err
