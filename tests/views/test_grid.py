import csv
import io

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mpcompile.views.grid import grid

FORMS = [".txt", ".csv", ".tsv", ".md", ".tex", ".html"]
NAMES = st.lists(
    st.text("ab1_*`\\|<>&[]()!~$'\",;=-温", min_size=1, max_size=6), min_size=2, max_size=4
)


def test_numbers_align_right_and_words_left_by_terminal_width():
    text = grid(["温度", "w", "note"], [[1, "-0.5", "ok"], [0, 12]])
    assert text.splitlines() == ["温度     w  note", "   1  -0.5  ok", "   0    12"]


@pytest.mark.parametrize("form", FORMS)
def test_an_array_prints_as_its_lists_do(form):
    digits = np.random.default_rng(0).integers(0, 2, (50, 3), np.uint8)
    header = ["x0", "温度", "y"]
    assert grid(header, digits, form) == grid(header, digits.tolist(), form)
    assert grid(header, digits * 20, form) == grid(header, (digits * 20).tolist(), form)
    letters = [["0", "-", "1"], ["-", "1", "0"]]
    assert grid(header, np.array(letters, "S1"), form) == grid(header, letters, form)


@pytest.mark.parametrize(("form", "separator"), [(".csv", ","), (".tsv", "\t")])
def test_a_spreadsheet_sees_no_formula_but_keeps_negative_numbers(form, separator):
    text = grid(["=1+1", "@a", "-b", "'+c", 'a"b,c'], [[-1, "-0.5", "-", "-1e-3", "-1+a"]], form)
    assert list(csv.reader(io.StringIO(text), delimiter=separator)) == [
        ["'=1+1", "'@a", "'-b", "''+c", 'a"b,c'],
        ["-1", "-0.5", "-", "-1e-3", "'-1+a"],
    ]


@given(NAMES)
def test_markdown_and_html_show_every_name_as_typed(names):
    markdown = MarkdownIt().enable(["table", "strikethrough"]).render(grid(names, [names], ".md"))
    for page in (markdown, grid(names, [names], ".html")):
        cells = BeautifulSoup(page, "html.parser").find_all(["th", "td"])
        assert [cell.text for cell in cells] == names * 2


def test_latex_escapes_its_own_symbols():
    assert grid(["a_1", "Δw", "50%"], [["[x]", -1, "\\a"]], ".tex").splitlines() == [
        r"\begin{tabular}{lrl}",
        r"\hline",
        r"a\_1 & $\Delta$w & 50\% \\",
        r"\hline",
        r"{[}x{]} & $-$1 & \textbackslash{}a \\",
        r"\hline",
        r"\end{tabular}",
    ]
