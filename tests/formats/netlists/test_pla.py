import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from tests.formats.tools import columns, read
from tests.reference import every_pattern

ROWS = st.lists(st.tuples(st.text("01-", min_size=5, max_size=5), st.sampled_from("110-~")))


def value(kind, marks):
    """Espresso's meaning of the marks of the rows that match a pattern; ? where they conflict."""
    on, free, off = (mark in marks and key in kind for mark, key in zip("1-0", "fdr", strict=True))
    if on or off:
        return "?" if on and off else "1" if on else "0"
    return "-" if free or ("f" in kind and "r" in kind) else "0" if "f" in kind else "1"


@given(ROWS, st.sampled_from(["f", "fd", "fr", "fdr", "r", "dr"]))
def test_each_type_means_what_espresso_says(rows, kind):
    text = f".i 5\n.o 1\n.type {kind}\n" + "".join(f"{a} {b}\n" for a, b in rows) + ".e"
    expected = "".join(
        value(kind, [mark for cube, mark in rows if re.match(cube.replace("-", "."), f"{n:05b}")])
        for n in range(32)
    )
    if "?" in expected:
        with pytest.raises(mp.Error, match="both 0 and 1"):
            read(text, ".pla")
    else:
        assert columns(read(text, ".pla")) == {"z0": expected}


@given(st.lists(st.text("01--", min_size=6, max_size=6), min_size=8, max_size=40))
def test_factoring_keeps_the_function(cubes):
    pattern = re.compile("|".join(cubes).replace("-", "."))
    expected = "".join("01"[bool(pattern.match(f"{n:06b}"))] for n in range(64))
    assert columns(read(".i 6\n.o 1\n" + " 1\n".join([*cubes, ""]), ".pla")) == {"z0": expected}


def test_a_product_of_sums_is_found_again():
    halves = ["1--", "-1-", "--1"]
    rows = "".join(f"{a}{b}{c} 1\n" for a in halves for b in halves for c in halves)
    assert len(read(f".i 9\n.o 1\n{rows}", ".pla").gates) == 8


def test_a_whole_table_of_rows_becomes_a_small_circuit():
    rows = "".join(f"{n:013b} 1\n" for n in range(2**13) if n.bit_count() % 2) + "1" * 12 + "- 1"
    circuit = read(f".i 13\n.o 1\n{rows}", ".pla")
    patterns = [*Random(0).sample(every_pattern(13), 50), [1] * 12 + [0]]
    expected = "".join(str(sum(row) % 2 or int(all(row[:12]))) for row in patterns)
    assert columns(circuit, patterns) == {"z0": expected}
    assert len(circuit.gates) < 100


@pytest.mark.parametrize("rows", ["1- 10", "1-10", "1 - | 1 0", "1-\n10", "12\t40", "1x 1~ # a"])
def test_a_row_may_be_laid_out_in_many_ways(rows):
    circuit = read(f".i 2\n.o 2\n.ilb p q\n.ob f g\n{rows}\n", ".pla")
    assert (circuit.inputs, columns(circuit)) == (("p", "q"), {"f": "0011", "g": "0000"})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (".type fr\n1-- 1\n000 0\n-1- 0", "line 6: this row and line 4 make 'z0' both 0 and 1"),
        ("11 1\n111 1", "line 3: this row does not fit"),
        ("11 10", "line 3: this row does not fit"),
        ("111 1\n11", "line 4: this row does not fit"),
        ("1a1 1", "does not fit"),
        (".p 2\n111 1", "2 rows promised, 1 found"),
        ("", "ends early"),
        (".ilb a b\n111 1", ".i promises 3 names, not 2"),
        (".ilb a b a\n111 1", "'a' is listed twice"),
        (".phase 0\n111 1", "'.phase' is not supported"),
        (".type xor\n111 1", "the types are"),
        (".i 4", ".i was given on line 1"),
        (".e\n111 1", "comes after .e"),
    ],
)
def test_a_wrong_pla_is_refused_with_its_line(body, message):
    with pytest.raises(mp.Error, match=message):
        read(f".i 3\n.o 1\n{body}", ".pla")


def test_billions_of_inputs_are_refused_at_once():
    with pytest.raises(mp.LimitError):
        read(".i 4000000000\n.o 1\n.e", ".pla")
