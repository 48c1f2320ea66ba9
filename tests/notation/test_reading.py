import random
from contextlib import suppress

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.api.sources import as_circuit, read_source
from mpcompile.model.builder import CircuitBuilder
from tests.notation.columns import columns
from tests.reference import circuit_answers, every_pattern

NAMES = ["A", "B", "C", "D"]
FORMULAS = st.recursive(
    st.sampled_from(NAMES),
    lambda inner: (
        st.tuples(st.just("not"), inner)
        | st.tuples(st.sampled_from(["and", "xor", "or"]), inner, inner)
    ),
    max_leaves=12,
)
LEVELS = {"not": 1, "and": 2, "xor": 3, "or": 4}
NOTATIONS = {
    "words": ("not {}", "{} and {}", "{} xor {}", "{} or {}"),
    "capitals": ("NOT {}", "{} AND {}", "{} XOR {}", "{} OR {}"),
    "C": ("~{}", "{}&{}", "{}^{}", "{}|{}"),
    "Unicode": ("¬{}", "{} ∧ {}", "{} ⊻ {}", "{} ∨ {}"),
    "LaTeX": (r"\neg {}", r"{} \land {}", r"{} \oplus {}", r"{} \lor {}"),
    "engineering": ("{}'", "{}{}", "{} ⊕ {}", "{} + {}"),
    "bars": (r"\overline{{{}}}", r"{} \cdot {}", r"{} \oplus {}", "{} + {}"),
    "calls": ("Not({})", "And({}, {})", "Xor({}, {})", "Or({}, {})"),
}


def printed(formula, forms, within=4):
    """Print with only the brackets that precedence needs."""
    if isinstance(formula, str):
        return formula
    level = LEVELS[formula[0]]
    text = forms[level - 1].format(*(printed(part, forms, level) for part in formula[1:]))
    return f"({text})" if level > within else text


def column(formula, names):
    python = printed(formula, ("(1 - {})", "({} & {})", "({} ^ {})", "({} | {})"))
    rows = (dict(zip(names, row, strict=True)) for row in every_pattern(len(names)))
    return "".join(str(eval(python, row)) for row in rows)


@pytest.mark.parametrize("notation", NOTATIONS)
@settings(max_examples=25)
@given(FORMULAS)
def test_a_formula_reads_back_from_each_notation(notation, formula):
    source = read_source("f(A, B, C, D) = " + printed(formula, NOTATIONS[notation]))
    assert columns(source.logic) == {"f": column(formula, NAMES)}
    assert columns(as_circuit(source.reading)) == columns(source.logic)


@given(FORMULAS)
def test_a_sympy_expression_is_a_source_and_comes_back(formula):
    names = vars(sympy) | {name: sympy.Symbol(name) for name in NAMES}
    expression = eval(printed(formula, NOTATIONS["calls"]), names)
    circuit = as_circuit(expression)
    back = mp.to_sympy(mp.compile(expression, optimize=False))["y"]
    for row, bit in zip(every_pattern(len(circuit.inputs)), columns(circuit)["y"], strict=True):
        values = {names[name]: bool(x) for name, x in zip(circuit.inputs, row, strict=True)}
        assert bool(expression.xreplace(values)) == bool(back.xreplace(values)) == (bit == "1")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"\bar{x}_1 x_{2} + \bar x_3", "not x1 and x2 or not x3"),
        ("x_1x_2 + x₃x̄₁", "x1 and x2 or x3 and not x1"),
        ("x̅1̅x2 + x3̅", "not x1 and x2 or not x3"),
        ("ab̄ + āb", "a xor b"),
        ("A̅̅ + B", "A or B"),
        ("IN_1 + 温度 Cin", "IN_1 or 温度 and Cin"),
        (r"C_{in} \cdot A^{\prime}", "C_in and not A"),
        ("~AB + !C", "not A and B or not C"),
        ("A[1]B + C[ 0 ]", "A[1] and B or C[0]"),
        ("A[B + C]", "A and (B or C)"),
        ("f(a, x1, x12) = ax_1 + x12a'", "f(a, x1, x12) = a and x1 or x12 and not a"),
        ("t = AB; y = tC + t' + C", "y = not (A and B) or C"),
        ("inputs: a b\ninputs: a, b\ny = ab", "a and b"),
        ("तापमान and not ẞ", "not (not तापमान or ẞ)"),
        ("a\u00a0and\u200b\u2003b \\, \\quad", "a and b"),
        ("Not(a) & b", "~a & b"),
        ("a and (b) xor (c)", "(a & b) ^ c"),
        ("not a && b", "~a & b"),
        ("a nand b -> c nor d", "(a & b) | (~c & ~d)"),
        ("a xnor b or c xnor d", "~(a ^ b) | ~(c ^ d)"),
        ("a xor b xnor c", "~(a ^ b ^ c)"),
        ("a andnot b and c andnot d", "a & ~b & c & ~d"),
        ("a == b ? c :\n d", "ITE(a <-> b, c, d)"),
        ("atleast(0, a) and atmost(9, b) and not exactly(3, a, b)", "a or b or 1"),
        ("exactly(1, a, a, b)", "b and not a"),
        (r"y(a, b) = \sum m\left(1, 2\right)", "a xor b"),
        ("inputs: a, b; Π(0, 3)", "a xor b"),
        ("sum(a, b) = a xor b", "sum = a xor b"),
        ("y = a; y and b", "out = a and b"),
        ("f(t) = not t", "f = ~t"),
    ],
)
def test_spellings_agree_with_their_plain_form(text, plain):
    assert mp.table(text) == mp.table(plain)


@given(st.lists(st.text(min_size=1), min_size=2, max_size=2, unique=True))
def test_any_name_is_shown_so_that_it_reads_back(names):
    if all(name.isprintable() for name in names):
        source = read_source({names[0]: ~sympy.Symbol(names[1])})
        assert mp.table(source.reading) == mp.TruthTable.from_bits({names[0]: "10"}, names[1:])


def test_the_reading_is_fully_bracketed_and_keeps_the_written_order():
    assert read_source("CB' + A ⊕ B").reading.splitlines() == [
        "inputs: A, B, C",
        "y = (C and (not B)) or (A xor B)",
        "outputs: y",
    ]


def test_structure_and_names_of_intermediates_are_kept():
    builder = CircuitBuilder()
    a, b, c = map(builder.input, "abc")
    half = builder.xor(a, b)
    expected = builder.build({"y": builder.and_(half, c)}, labels={"half": half})
    circuit = as_circuit("half = a xor b; y = half and c")
    assert circuit.gates.tolist() == expected.gates.tolist()
    assert circuit.labels == expected.labels


@pytest.mark.parametrize("expression", [sympy.Symbol("x") + 1, sympy.Symbol("x") > 1, {"y": "a"}])
def test_sympy_that_is_not_logic_is_refused(expression):
    with pytest.raises(mp.Error, match="sympy expression"):
        as_circuit(expression)


def xs(count, joint):
    return joint.join(f"x{i}" for i in range(count))


@pytest.mark.parametrize(
    ("text", "function"),
    [
        (xs(5000, " and "), all),
        (f"parity({xs(1000, ', ')})", lambda row: sum(row) % 2),
        (f"majority({xs(101, ', ')})", lambda row: sum(row) > 50),
        (f"exactly(20, {xs(40, ', ')})", lambda row: sum(row) == 20),
        (xs(3000, " xor (") + ")" * 2999, lambda row: sum(row) % 2),
        (xs(3000, " -> "), lambda row: not all(row[:-1]) or row[-1]),
        ("~" * 5001 + "a", lambda row: not row[0]),
    ],
    ids=["and", "parity", "majority", "exactly", "nested", "implies", "not"],
)
def test_wide_and_deep_expressions_are_read_and_shown_briefly(text, function):
    source = read_source(text)
    width, rng = len(source.logic.inputs), random.Random(0)
    rows = [[1] * width, *([rng.getrandbits(1) for _ in range(width)] for _ in range(20))]
    assert circuit_answers(source.logic, rows) == [[int(function(row))] for row in rows]
    assert len(source.reading) < 1500


PIECES = [*"abAB01xvt_,;:=?'()[]{}+*.&|^~!-\"\n #\\̅₁é", "->", " and ", " not ", " nand ", "Σm"]
PIECES += ["d(1)", "[t-1]", "(t)", "maj(", "atleast(", "matches(", "inputs:", "outputs:", "f(a,b)="]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_is_read_as_shown_or_refused(text):
    source = None
    with suppress(mp.Error):
        source = read_source(text)
    if source:
        assert read_source(source.reading).reading == source.reading
