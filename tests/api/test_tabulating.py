import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from tests.notation.columns import columns
from tests.strategies import circuits

ODD = ["</script>", "=1+1", 'a"b', '"q"', "22", "a:b", "温度", "a b", "#", "|", "n[1..0]", "---"]
ODD += [
    "0",
    "1",
    "-1",
    "10",
    "T",
    "F",
    "x",
    "-",
    "a,b",
    "|1",
    "=≥",
    " a",
    "'=",
    "$\\alpha$",
    "β−",
    "e\u0301",
]
NAMES = st.sampled_from(ODD) | st.text(min_size=1, max_size=4).filter(str.isprintable)


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".tsv", ".md", ".tex"])
@settings(max_examples=60)
@given(st.lists(NAMES, min_size=1, max_size=5, unique=True), st.integers(0, 3), st.randoms())
def test_a_saved_table_reads_back_the_same(tmp_path, suffix, names, inputs, rng):
    inputs = min(inputs, len(names) - 1)
    bits = {name: "".join(rng.choices("01-", k=1 << inputs)) for name in names[inputs:]}
    table = mp.TruthTable.from_bits(bits, names[:inputs])
    mp.save(table, path := tmp_path / f"table{suffix}")
    assert mp.load(path) == table


@given(circuits())
def test_expressions_compute_the_circuit_as_objects_and_as_text(circuit):
    found = mp.to_sympy(circuit)
    text = "\n".join(
        [f"inputs: {', '.join(circuit.inputs)}", *(f"{k} = {v}" for k, v in found.items())]
    )
    table = mp.table(text)
    assert {name: table.bits(name) for name in table.outputs} == columns(circuit)


def test_a_network_comes_back_in_a_short_form():
    a, b, c = sympy.symbols("a b c")
    assert mp.to_sympy(mp.compile("s = a xor b xor c; k = a andnot b or c")) == {
        "s": a ^ b ^ c,
        "k": a & ~b | c,
    }
    wide = sympy.symbols("x:200")
    assert mp.to_sympy(" or ".join(map(str, wide))) == {"y": sympy.Or(*wide)}


def test_what_sympy_cannot_hold_is_refused():
    with pytest.raises(mp.Error, match="memory"):
        mp.to_sympy("x[t-1]")
    with pytest.raises(mp.LimitError, match="as one expression"):
        mp.to_sympy(f"majority({', '.join(f'x{i}' for i in range(101))})")
