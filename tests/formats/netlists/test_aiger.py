import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats.aiger import write_aiger
from tests.formats.exports.samples import random_rows
from tests.formats.tools import abc, columns, needs_abc, read
from tests.strategies import circuits


@given(circuits(max_latches=3), st.booleans())
def test_both_forms_round_trip(circuit, binary):
    copy, patterns = (
        read(write_aiger(circuit, binary), ".aig"),
        random_rows(20, len(circuit.inputs)),
    )
    assert copy.inputs == circuit.inputs
    assert columns(copy, patterns) == columns(circuit, patterns)


def test_the_and_gate_of_the_specification_has_these_bytes():
    circuit = read(b"aig 3 2 0 1 1\n6\n\x02\x02", ".aig")
    assert (circuit.inputs, columns(circuit)) == (("i0", "i1"), {"o0": "0001"})
    assert write_aiger(circuit, names=False) == b"aig 3 2 0 1 1\n6\n\x02\x02"


def test_a_difference_may_take_several_bytes():
    data = b"aig 8195 8194 0 1 1\n16390\n\x82\x80\x01\x02"  # 16386, then 2
    assert read(data, ".aig").gates.tolist() == [[2, 4]]
    assert write_aiger(read(data, ".aig"), names=False) == data


@needs_abc
def test_what_abc_writes_is_read_with_its_latches(tmp_path):
    toggle = ".model m\n.inputs t\n.outputs q\n.latch d q 1\n.names t q d\n01 1\n10 1\n.end\n"
    (tmp_path / "in.blif").write_text(toggle)
    abc("read in.blif; strash; write_aiger -s out.aig", tmp_path)
    circuit = read((tmp_path / "out.aig").read_bytes(), ".aig")
    assert columns(circuit, [[1], [0], [1], [1]]) == {"q": "1001"}


def test_ascii_gates_come_in_any_order_and_names_may_be_missing():
    text = "aag 9 2 0 1 2 1\r\n4\r\n2\r\n19\r\n1\r\n18 12 4\r\n12 3 3\r\ni1 i0\r\nc\r\nanything"
    circuit = read(text, ".aag")
    assert (circuit.inputs, columns(circuit)) == (("i0_", "i0"), {"o0": "1101", "b0": "1111"})


@pytest.mark.parametrize(
    ("reset", "bits"), [("", "010"), (" 0", "010"), (" 1", "101"), (" 2", "010")]
)
def test_a_latch_starts_at_its_reset_value(reset, bits):
    assert columns(read(f"aag 1 0 1 1 0\n2 3{reset}\n2\n", ".aag"), [[]] * 3) == {"o0": bits}


def test_a_binary_file_cut_anywhere_before_its_names_is_refused():
    whole = b"aig 5 2 1 1 2\n10\n11\n\x02\x02\x02\x06"
    assert read(whole, ".aig").latch_count == 1
    for size in range(len(whole)):
        with pytest.raises(mp.Error):
            read(whole[:size], ".aig")
    with pytest.raises(mp.Error, match="ends early, in its table of names"):
        read(whole + b"i0 carr", ".aig")


@pytest.mark.parametrize(
    "header",
    ["aig 4000000002 2 0 1 4000000000", "aig 999999999 999999999 0 1 0", "aag 1 1 0 9999999999 0"],
)
def test_a_header_that_promises_billions_is_refused_at_once(header):
    with pytest.raises(mp.LimitError, match="promises"):
        read(f"{header}\n2\n", ".aig")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"aig 4000002 2 0 1 4000000\n2\n\x02\x02", "4,000,000 AND gates promised, 1 found"),
        (b"aig 3 2 0 1 1\n6\n\x00\x02", "damaged at AND gate 1"),
        (b"aig 3 2 0 1 1\n6\n\x02\x09", "damaged at AND gate 1"),
        (b"aig 9 2 0 1 1\n6\n\x02\x02", "must be the sum"),
        (b"aag 3 2 0 1 1\n2\n4\n8\n6 2 4\n", "line 4: the header allows no literal above 7"),
        (b"aag 3 2 0 1 0\n2\n4\n6\n", "'literal 6' is used but never defined"),
        (b"aag 3 2 0 1 0\n2\n4\n2\n6 2 4\n", "line 5: the header promises no such line"),
        (b"aag 3 1 0 1 2\n2\n6\n6 2 4\n4 6 2\n", "cycle"),
        (b"aag 2 2 0 1 0\n2\n2\n2\n", "driven twice"),
        (b"aag 1 1 0 1 0\n3\n2\n", "even literal"),
        (b"aag 2 2 0 1 0\n2\n4\n2\ni0 a\ni1 a\n", "two ports have this name"),
        (b"aag 1 1 0 0 0 0 1\n2\n2\n", "constraints"),
        (b"aag 1 1 0 0 0\n2\n", "no outputs"),
    ],
)
def test_a_file_that_belies_its_header_is_refused(data, message):
    with pytest.raises(mp.Error, match=message):
        read(data, ".aig")
