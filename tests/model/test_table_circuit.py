import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mpcompile import TruthTable
from mpcompile.model.table import all_patterns
from mpcompile.model.table_circuit import table_circuit
from tests.notation.columns import columns


@given(
    st.integers(0, 7),
    st.integers(1, 3),
    st.sampled_from(["01", "01-", "00001", "01----"]),
    st.randoms(),
)
def test_the_circuit_has_the_tables_values_and_dont_cares(inputs, outputs, cells, rng):
    wanted = {f"y{j}": "".join(rng.choices(cells, k=1 << inputs)) for j in range(outputs)}
    assert columns(table_circuit(TruthTable.from_bits(wanted))) == wanted


def number(bits):
    return bits @ (1 << np.arange(bits.shape[1]))


@pytest.mark.parametrize(
    ("function", "most"),
    [
        (lambda x: x.sum(axis=1) % 2, 3 * 15),
        (lambda x: x.all(axis=1), 15),
        (lambda x: number(x[:, :8]) > number(x[:, 8:]), 5 * 8),
        (lambda x: (x[:, :8] & x[:, 8:]).any(axis=1), 15),
        (lambda x: x[np.arange(len(x)), number(x[:, 13:])], 3 * 7),
        (lambda x: x.sum(axis=1) > 8, 2 * 8 * 9),
    ],
    ids=["parity", "and", "comparator", "pairs", "multiplexer", "majority"],
)
def test_structure_is_found_whatever_the_order_of_the_columns(function, most):
    patterns = all_patterns(16)
    assert len(table_circuit(TruthTable.from_arrays(patterns, function(patterns))).gates) <= most
