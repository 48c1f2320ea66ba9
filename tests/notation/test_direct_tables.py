import pytest

import mpcompile as mp
from mpcompile.api.sources import read_source


@pytest.mark.parametrize(
    "text",
    [
        "1",
        "not a",
        "s = a ^ b ^ c; k = maj(a, b, c)",
        "t = a -> b; y = t ? c : not d",
        "exactly(3, a, b, c, d, e, f, g) or Equivalent(a, b, h)",
        "f(a, b, c) = sum m(0, 3, 7) + d(1, 4)",
        "f(a, b, c) = prod M(0, 6) * d(2)",
        "inputs: a, b; outputs: a, y; y = a nand b",
    ],
)
def test_a_table_read_directly_is_that_of_the_circuit(text):
    direct, built = mp.table(text), mp.table(read_source(text).logic)
    assert (direct.inputs, direct.outputs) == (built.inputs, built.outputs)
    assert (direct.values == built.values).all() and (direct.care == built.care).all()
