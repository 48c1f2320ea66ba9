from contextlib import suppress
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats.tables.cells import read_cells, read_rows

SAMPLES = Path(__file__).parents[2] / "data/cases/files"
AND_NOT = mp.TruthTable.from_bits("0010", "a b")


@pytest.fixture
def load(tmp_path):
    def read(text, suffix=".csv", **options):
        (path := tmp_path / f"table{suffix}").write_bytes(text.encode())
        return mp.load(path, **options)

    return read


def bits(table):
    return table.inputs, {name: table.bits(name) for name in table.outputs}


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".dat"])
@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\na;b;y\r\n0;0;0\r\n0;1;0\r\n1;0;1,0\r\n1;1;0,0\r\n",
        "Table 1\n\n a  b  y\n-- -- --\n 0  0  0\n 0  1  0\n 1  0  1\n 1  1  0\n",
        "a b|y\n---+-\n0 X|0\n1 0|1\n1 1|0",
        "a | b | y\n--+---+--\n0 | - | 0\n1 | 0 | 1\n1 | 1 | 0",
        "a | b || y\n0 | - || 0\n1 | 0 || 1\n1 | 1 || 0",
        "┌───┬───┬───┐\n│ a │ b │ y │\n├───┼───┼───┤\n│ 0 │ x │ 0 │\n│ 1 │ 0 │ 1 │\n│ 1 │ 1 │ 0 │",
        "Prose, 1.\n\n| **a** | `b` | y |\n|-|-|-|\n|0|x|0|\n|1|0|**1**|\n|1|1|0|\n\nMore, 0.",
        ",a,b,y\n0,False,False,False\n1,False,True,False\n2,True,False,True\n3,True,True,False",
        "```csv\na,b,y\n-,-,-\n0,0,0\n0,1,0\n1,0,1\n1,1,0\n```",
        "a,b,y,Notes\nF,X,F,off\nT,F,T,\nT,T,F,both on",
        "row,a,b,y\n1,0,0,0\n2,0,1,0\n3,1,0,1\n4,1,1,0",
        ",Inputs,,Output\n,a,b,y,\n,0.0,X,0.0,\n# half\n,1.0,0.0,1.0,\n,1,1,0,\nChecked twice",
        '"a", "b", "y"\n"−1", "x", "−1"\n"+1", "-1", "1"\n"1", "1", "-1"',
        "a,b,y\n0,0,0\n0,1,0\na,b,y\n1,0,1\n1,1,0\n1,1,0\n1,X,X",
        "\\begin{tabular}{cc|c} % 1 & 1\n$a$ & $b$ & \\textbf{y} \\\\ \\hline\n"
        "0 & x & 0 \\\\\n1 & 0 & 1 \\\\ 1 & 1 & 0\n\\end{tabular}",
    ],
)
def test_a_table_reads_the_same_however_it_is_laid_out(load, text, suffix):
    assert load(text, suffix) == AND_NOT


@pytest.mark.parametrize(
    ("text", "inputs", "outputs"),
    [
        ("x,T,F\n0,0,0\n0,1,1\n1,0,1\n1,1,0", ("x", "T"), {"F": "0110"}),
        ("Title\nX F\n0 1\n1 0", ("X",), {"F": "10"}),
        ("T,F\nF,T", ("x1",), {"y": "10"}),
        ("1,2,22\n0,0,0\n0,1,1\n1,x,1", ("1", "2"), {"22": "0111"}),
        ("p  q  p -> q\nT  T  T\nT  F  F\nF  X  T", ("p", "q"), {"p -> q": "1101"}),
        ("0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1", ("x1", "x2"), {"y1": "0110", "y2": "0001"}),
        ("a,b,y\n1,X,1\n0,X,0", ("a", "b"), {"y": "0011"}),
        ("a,s,c\n0,0,1\n1,1,1\n0,0,1", ("a",), {"s": "01", "c": "11"}),
        ('"n[0..1]",,"|","y"\n0,-,"|",0\n1,1,"|",1', ("n[0]", "n[1]"), {"y": "00-1"}),
        ('"Door\nopen",y\n0,1\n1,0', ("Door open",), {"y": "10"}),
    ],
)
def test_the_header_and_the_outputs_are_found(load, text, inputs, outputs):
    assert bits(load(text)) == (inputs, outputs)


def test_options_name_the_outputs_and_fill_the_missing_rows(load):
    text = "y,a,b\n1,0,1\nX,1,0"
    for missing, column in [(0, "01-0"), ("1", "11-1"), ("any", "-1--")]:
        assert bits(load(text, outputs="y", missing=missing)) == (("a", "b"), {"y": column})
    text = "a,,y,z\n0,,0,1\n1,,1,0"
    assert bits(load(text, outputs=["z"])) == (("a",), {"z": "10"})
    assert load(text, outputs="z, y").outputs == ("z", "y")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows of values"),
        ("a,b,y\n", "no rows of values"),
        ("a,b,y\n0,1,O\n1,1,0\n1,0,1", "line 2: column y holds 'O'"),
        ("p,q,y\nT,F,Y\nT,T,F\nF,T,T", "line 2: column y holds 'Y'"),
        ("a,b,y\n0,0,1\n#REF!,1,0\n1,1,0", "line 3: column a holds '#REF!'"),
        ("0,1,2\n1,1,0\n1,0,1", "line 1: column 3 holds '2'"),
        ("a,b,y\n0,0,1\n0,1\n1,1,0", "line 3: column y is empty"),
        ("a,b,y\n0,0,1\n1,1,0\n0;1;1", "line 4"),
        ("a,b,y\n0,0,1\n1,1,0\n0,1,yes", "line 4: column y holds 'yes'"),
        ("a,b,y\n0,0,\n0,1,\n1,1,", "line 2: column y is empty"),
        ("a,b,y\n0,0,1\n0,1,0,1", "line 3: '1' is in a column with no name"),
        ("a,b,y\n0,1,1\n1,1,-1", "line 3: there is a -1 here and a 0 on line 2"),
        ("a,a,y\n0,1,1\n0,0,0", "two inputs are named 'a'"),
        ("a,,b,c,,y\n0,,1,1,,1\n1,,1,1,,0", "2 separator columns"),
        ("n[1..0] y\n1 0\n10 1", "line 2: '1' does not give the 2 bits"),
        ("y\n0\n1", "only one column"),
        ("a,b,y\n0,0,0\n0,1,0", "--missing 1"),
        ('a,b,y\n0,0,1\n0,1,0\n"note\n1,1,0', "line 5: column a holds"),
        (f"0{',X' * 59},0\n1{',X' * 59},1", "60 inputs"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(load, text, cause):
    with pytest.raises(mp.Error, match=cause):
        load(text)


def test_a_workbook_gives_its_first_sheet_and_names_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["a", "b", "y"], [0, "x", 0.0], [True, "0", 1], [1, 1, False]]:
        book.active.append(row)
    book.create_sheet().append([1, 2, 3])
    book.save(path := tmp_path / "table.xlsx")
    assert mp.load(path) == AND_NOT
    book.active.append([1, 1, 1])
    book.save(path)
    with pytest.raises(mp.Error, match="rows 4 and 5 disagree"):
        mp.load(path)


def test_a_dataframe_is_a_table():
    frame = pd.DataFrame({"y": [0, 1, 0], "a": [False, True, True], "b": ["X", "F", "T"]})
    assert mp.table(frame, outputs="y") == AND_NOT
    with pytest.raises(mp.Error, match="row 1: column y is empty"):
        mp.table(frame.assign(y=[0, None, 1]))


def test_cells_serve_other_readers_too(tmp_path):
    (path := tmp_path / "data.csv").write_text(
        "Flowers\nlength;width;kind\n5,1;3,5;setosa\n7;3;iris"
    )
    cells = read_cells(path)
    assert cells.header == ["length", "width", "kind"]
    assert cells.rows == [["5.1", "3.5", "setosa"], ["7", "3", "iris"]]
    path.write_text("name;answer\nAda;And(a, b)\nAl;a or b")
    assert read_rows(path) == [["name", "answer"], ["Ada", "And(a, b)"], ["Al", "a or b"]]
    path.write_text('#1,"open\n#2,"two\nlines"\n#3,a "b" c')
    assert read_rows(path) == [["#1", "“open"], ["#2", "two lines"], ["#3", 'a "b" c']]


@settings(max_examples=200)
@given(
    st.sampled_from(sorted(p for p in SAMPLES.iterdir() if p.suffix in ".csv.tsv.txt.md.xlsx")),
    st.integers(0, 6000),
    st.integers(0, 30),
    st.binary(max_size=3) | st.sampled_from([b'"', b",", b"|", b"\n", b"#", b"[1..0]", b"--"]),
)
def test_a_damaged_table_is_read_or_refused(tmp_path, sample, place, lost, added):
    data = sample.read_bytes()
    place %= len(data)
    (path := tmp_path / sample.name).write_bytes(data[:place] + added + data[place + lost :])
    with suppress(mp.Error):
        assert mp.load(path).outputs
