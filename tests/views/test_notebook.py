import pickle
from pathlib import Path

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

import mpcompile as mp

NAMES = ["<i>a", "</div>"]
WIDE = " xor ".join(f"x{i}" for i in range(200))


def marked_up():
    return mp.TruthTable(NAMES, ["<i>y"], [[0], [1], [1], [0]])


SMALL = {
    "Network": lambda: mp.compile(marked_up()),
    "TruthTable": marked_up,
    "Trace": lambda: mp.simulate(mp.compile(marked_up()), [[0, 1], [1, 1], [0, 0]]),
    "Verdict": lambda: mp.verify(marked_up(), weights=[1, 1], threshold=1),
    "Run": lambda: mp.train(marked_up(), rule="perceptron"),
    "Comparison": lambda: mp.compare(marked_up()),
}
LARGE = {
    "Network": lambda: mp.compile(WIDE, optimize=False),
    "TruthTable": lambda: mp.table(" xor ".join(f"x{i}" for i in range(18))),
    "long Trace": lambda: mp.simulate(mp.compile("a xor b"), np.ones((3, 20_000, 2), np.uint8)),
    "wide Trace": lambda: mp.simulate(mp.compile(WIDE, optimize=False), np.ones((99, 200))),
    "Verdict": lambda: mp.verify(WIDE, WIDE.replace("xor", "or")),
    "Run": lambda: mp.train(" xor ".join("abcdefgh"), rule="perceptron", max_epochs=20),
}


def shown(item):
    views = item._repr_mimebundle_()
    return views.get("image/svg+xml") or views["text/html"]


@pytest.mark.parametrize("make", SMALL.values(), ids=SMALL)
def test_an_item_shows_its_names_as_text_and_survives_pickling(make):
    item = make()
    page = BeautifulSoup(shown(item), "html.parser")
    assert all(name in page.text for name in NAMES)
    assert not page.find("i")
    copy = pickle.loads(pickle.dumps(item))
    assert (repr(copy), shown(copy)) == (repr(item), shown(item))
    assert len(repr(item)) < 160


@pytest.mark.parametrize("make", LARGE.values(), ids=LARGE)
def test_a_large_item_stays_short(make):
    item = make()
    assert len(repr(item)) < 160
    assert len(shown(item)) < 50_000


def test_a_truth_table_shows_its_rows_and_dont_cares():
    table = mp.TruthTable(["a", "b"], ["y"], [[0], [1], [0], [0]], [[1], [1], [0], [1]])
    rows = BeautifulSoup(shown(table), "html.parser").tbody.find_all("tr")
    assert [row.text for row in rows] == ["00→0", "01→1", "10→-", "11→0"]


def test_the_tutorial_runs_and_shows_pictures_and_tables(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "tutorial.ipynb", 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in code for output in cell.outputs]
    kinds = {kind for output in outputs for kind in output.get("data", ())}
    assert kinds == {"text/plain", "text/html", "image/svg+xml", "image/png"}
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert (tmp_path / "xor.html").exists()
