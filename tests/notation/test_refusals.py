import re

import pytest

import mpcompile as mp
from mpcompile.api.sources import as_circuit


def message(text):
    with pytest.raises(mp.Error) as refusal:
        as_circuit(text)
    return str(refusal.value)


def test_an_error_quotes_the_line_points_at_the_place_and_says_what_to_type():
    assert message("a nand b nand c") == (
        "'a nand b nand c' has two readings\n"
        "  a nand b nand c\n"
        "           ^^^^\n"
        "  write (a nand b) nand c, or not (a and b and c)"
    )
    assert message("s = a xor b\nc = (a and b").splitlines()[:3] == [
        "line 2: this '(' is never closed",
        "  c = (a and b",
        "      ^",
    ]


AMBIGUOUS = [
    *("a nand b nor c", "a or b nand c", "a xor b and c nor d", "a ↑ b ∧ c"),
    *("a xnor b xnor c", "a xnor b xor c xnor d", "a iff b ≡ c", "a <-> b -> c <-> d"),
    *("a == b == c", "a or b != c", "a >> b >> c", "a -> b == c", "a >> b | c"),
    *("a || b ^ c", "a && b | c", "a and b | c", "a ^ b AND c"),
    *("not a & b", "not a | b", "c | NOT a ^ b", "not (a) & b", "not(a | b) & c"),
]


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_where_conventions_disagree_both_offered_forms_are_read(text):
    problem, *_, remedy = message(text).splitlines()
    assert "two readings" in problem
    for offered in remedy.removeprefix("  write ").split(", or "):
        as_circuit(offered)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a v b", "'v' could be a name or OR"),
        ("a' v b + c", "'v' could be a name or OR"),
        ("A' V B", "'V' could be a name or OR"),
        ("ab + cd", "f(ab, ...) = ... for the name, or f(a, b, ...) = ... for the product"),
        ("A·B + CD", "'CD' could be one name or a product"),
        ("a*b + cin (a + b)", "'cin' could be one name or a product"),
        ("SW[1] + SW[0]", "could be one name or a product"),
        ("A B", "operator is missing between 'A' and 'B'"),
        ("AB̅ and C", "operator is missing"),
        ("Cin̅ + A", "a bar negates one letter"),
        ("x'1 + y", "subscript"),
        ("f(a, b, ab, c, bc) = abc", "more than one way"),
        ("f(a, b) = abc", "neither a declared input nor a product"),
        ("f(a) = a'; g(a) = f(a) + a", "cannot be called"),
        ("foo(a, b)", "no function 'foo'"),
        ("Foo(a, b) + c", "no function 'Foo'"),
        ("sin(a) or b", "no function 'sin'"),
        ("And(a)", "at least 2 arguments, not 1"),
        ("Implies(a, b, c)", "takes 2 arguments, not 3"),
        ("atleast(a, b, c)", "whole number first"),
        ("atleast(2)", "at least 2 arguments"),
        ("majority(a, b)", "can tie"),
        ("parity()", "operand is missing"),
        ("(a and b]", "cannot close a '('"),
        ("a and b)", "closes no bracket"),
        ("a and", "missing after 'and'"),
        ("a\nor b", "line 2: an operand is missing before 'or'"),
        ("a ? b", "lacks its ':'"),
        ("a, b", "',' is out of place"),
        ("a and 2", "2 is no Boolean constant"),
        ("2a or b", "neither a name nor a constant"),
        ("a /\\ b", "AND as a & b"),
        ("x² or b", "'²' has no meaning"),
        ("a \\foo b", "'\\foo' has no meaning"),
        ('"a and b"', "remove the quotes"),
        ("a and b = c", "left side"),
        ("f(a = b)", "left side"),
        ("AB + Cin()", "operand is missing"),
        ("y = a = b", "only one '='"),
        ("y =", "missing after '='"),
        ("a; b", "second expression with no name"),
        ("z = a; z = b", "defined twice"),
        ("inputs: a; a = 1", "is an input"),
        ("f(a, a) = a", "listed twice"),
        ("f(a, b) = a; g(b, a) = a", "differs from an earlier one"),
        ("outputs: w; z = a", "'w' has no equation"),
        ("s = a xor c; c = a and b", "'c' is used before its equation"),
        ("q = s or q", "the loop q -> q has no delay"),
        ("p = not q; q = p[t] and a", "the loop p -> q -> p has no delay"),
        ("f(a, b) = Σm(1) + d(1)", "row 1 is listed both"),
        ("f(a, b) = Σm(1, 4)", "row 4 is out of range"),
        ("f(a, b) = Σm(0-2)", "'0-2' is no row number"),
        ("f(a, b) = Σm(1) + a", "list of rows cannot be part"),
        ("f(a, b) = Σm(1) + d(2); g = f'", "has don't-cares"),
        ("y = x[t+1]", "looks into the future"),
        ("y = x(t+1) + z", "looks into the future"),
        ("y(t+1) = x(t)", "looks into the future"),
        ("y[t-1] = x", "left side"),
        ("(a and b)[t-1]", "straight after a name"),
        ('matches(x, "12")', "'2' is out of place at position 2"),
        ('matches(x, "(1")', "never closed"),
        ('matches(x, "1{3,2}")', "counts backwards"),
        ("matches(x, y)", "pattern in quotes"),
        ("", "no expression"),
        ("adder.blif", "pathlib.Path('adder.blif')"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in message(text)


@pytest.mark.parametrize(
    "text",
    [
        "(" * 200_000 + "a" + ")" * 200_000,
        "a or " * 5_000_000 + "a",
        "x[t-1000000]",
        "x[t-" + "9" * 5000 + "]",
        'matches(x, "(1{1000}){1000}")',
        f"f({', '.join(f'x{i}' for i in range(60))}) = Σm(1)",
    ],
    ids=range(6),
)
def test_text_past_a_limit_is_refused_briefly(text):
    with pytest.raises(mp.LimitError, match=re.compile(r"\A.{0,400}\Z", re.DOTALL)):
        as_circuit(text)
