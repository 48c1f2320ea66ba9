import numpy as np
import pytest

from mpcompile import Error, TruthTable

XOR = TruthTable(["x1", "x2"], ["y"], [[0], [1], [1], [0]])


def test_three_ways_to_one_table():
    assert TruthTable.from_bits("01 10") == XOR
    assert TruthTable.from_arrays([[1, 1], [0, 0], [1, 0], [0, 1]], [0, 0, 1, 1]) == XOR
    assert TruthTable.from_arrays([[1, -1], [-1, 1]], [1.0, 1.0], missing=0) == XOR
    assert TruthTable.from_function(lambda x1, x2: np.logical_xor(x1, x2)) == XOR


def test_several_outputs_names_and_dont_cares():
    table = TruthTable.from_bits({"s": "0110", "c": "-001"}, "a, b")
    assert (table.inputs, table.bits("c")) == (("a", "b"), "-001")

    def carry(a, b):
        return a and b if a or b else None

    assert TruthTable.from_function(lambda a, b: {"s": a ^ b, "c": carry(a, b)}) == table
    assert TruthTable.from_function(lambda *x: (sum(x) % 2, carry(*x)), "a b", "s c") == table


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: TruthTable.from_bits("011"), "3 bits cannot fill"),
        (lambda: TruthTable.from_bits(""), "0 bits"),
        (lambda: TruthTable.from_bits("0120"), "row 2 is '2'"),
        (lambda: TruthTable.from_bits("0110", "a b c"), "for 2 inputs"),
        (lambda: TruthTable.from_arrays([[0], [1], [1]], [0, 1, 0]), "rows 1 and 2 disagree"),
        (lambda: TruthTable.from_arrays([[0], [1]], [0]), "2 patterns and 1 target"),
        (lambda: TruthTable.from_arrays([[0], [-1]], [0, 1]), "only 0 and 1"),
        (lambda: TruthTable.from_arrays([[1, 1]], [1]), "missing"),
        (lambda: TruthTable.from_function(lambda a: ~a), "use `not`"),
        (lambda: TruthTable.from_function(lambda *x: 1), "inputs="),
        (lambda: TruthTable.from_function(lambda a: [1] * (1 + a)), "2 outputs"),
    ],
)
def test_bad_values_are_refused_with_their_cause(make, cause):
    with pytest.raises(Error, match=cause):
        make()
