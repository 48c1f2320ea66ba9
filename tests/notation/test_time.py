import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.api.sources import as_circuit, read_source
from tests.reference import circuit_answers

BITS = st.integers(0, 1)


def formulas(present):
    """Python and the notation agree on this text, given a value for each name[t-k]."""
    delayed = st.builds("{}[t-{}]".format, st.sampled_from("abpq"), st.integers(1, 3))
    return st.recursive(
        st.sampled_from(present).map("{}[t]".format) | delayed,
        lambda inner: (
            inner.map("(not {})".format)
            | st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or", "^"]), inner)
        ),
        max_leaves=6,
    )


@given(formulas("ab"), formulas("abp"), st.lists(st.tuples(BITS, BITS), min_size=8, max_size=12))
def test_delays_and_feedback_agree_with_a_direct_interpreter(p, q, rows):
    history = {name: [0, 0, 0] for name in "abpq"}
    for t, row in enumerate(rows, 3):
        for name, value in zip("abpq", (*row, p, q), strict=True):
            history[name].append(int(eval(str(value), {"t": t}, history)))
    expected = [[*pair] for pair in zip(history["p"][3:], history["q"][3:], strict=True)]
    source = read_source(f"inputs: a, b; p = {p}; q = {q}; outputs: p, q")
    assert circuit_answers(source.logic, rows) == expected
    assert circuit_answers(as_circuit(source.reading), rows) == expected


REPEATS = st.sampled_from(["*", "+", "?", "{2}", "{2,}", "{,2}", "{1,3}", "+?", "{0}"])
PATTERNS = st.recursive(
    st.sampled_from(["0", "1", "0", "1", ".", "[01]", "", "^"]),
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("{}{}{}".format, inner, inner, inner)
        | st.builds("({}|{})".format, inner, inner)
        | st.builds("({}){}".format, inner, REPEATS)
    ),
    max_leaves=7,
)


@given(PATTERNS, st.sampled_from(["", "0", "1", "^"]), st.text("01", min_size=6, max_size=10))
def test_matches_agrees_with_pythons_re(pattern, start, stream):
    circuit = as_circuit(f'matches(x, "{start}{pattern}")')
    ending = re.compile(f"{start}{pattern}$")
    expected = [[int(bool(ending.search(stream[: k + 1])))] for k in range(len(stream))]
    assert circuit_answers(circuit, [[bit] for bit in stream]) == expected


@pytest.mark.parametrize("unit", ["1?0*", "(0|11)*1", "(01|10)+"])
def test_the_size_of_a_matcher_is_linear_in_the_pattern(unit):
    small, large = (as_circuit(f"matches(x, '1{unit * n}1')").node_count for n in (30, 300))
    assert large < 11 * small


def test_a_pattern_may_nest_deeply():
    circuit = as_circuit(f'matches(not x, "1{"(" * 3000}0{")+" * 3000}1")')
    assert circuit_answers(circuit, [[0], [1], [1], [0]]) == [[0], [0], [0], [1]]


def test_delays_of_one_name_share_a_chain_and_the_gates_keep_their_shape():
    circuit = as_circuit("heat = x1[t-1] or (x2[t-3] and not x2[t-2]); cold = x2[t-1] and x2[t-2]")
    assert (circuit.latch_count, len(circuit.gates)) == (4, 3)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("y(t) = x(t-1) and not z(t)", "y = x[t-1] and (not z)"),
        ("y[t] = x[ t − 2 ] or x[t-0]", "y = x[t-2] or x"),
        ("y(t) = a(t-1) and (t)", "y = a[t-1] and t"),
        ("y = AB[t-1] + a[1][t-2]'", "y = (A and B[t-1]) or (not a[1][t-2])"),
        ("y = clock[t-1]", "y = clock[t-1]"),
        ("y = A(t) + B", "y = (A and t) or B"),
    ],
)
def test_ways_to_write_time(text, plain):
    assert read_source(text).reading.splitlines()[1] == plain


def test_a_value_used_only_at_earlier_times_is_still_an_output():
    assert as_circuit("s = a xor c[t-1]; c = a and s[t-1]").outputs == ("s", "c")
    assert as_circuit("c = a and c[t-1]; s = c or c[t-1]").outputs == ("s",)


def test_a_table_of_logic_with_memory_is_refused():
    with pytest.raises(mp.Error, match="has memory"):
        mp.table("q = (s or q[t-1]) and not r")
