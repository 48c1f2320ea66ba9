"""Functions: And(a, b), majority(a, b, c), matches(x, "101") and the rest."""

from sympy import ITE, Basic, Implies, Integer, Nand, Nor, Not
from sympy.core.symbol import Str

from mpcompile.errors import Error
from mpcompile.model.names import counted
from mpcompile.notation.patterns import read_pattern
from mpcompile.notation.spellings import ENDS_OPERAND
from mpcompile.notation.terms import (
    AllEqual,
    AllOf,
    AnyOf,
    AtLeast,
    AtMost,
    Exactly,
    Majority,
    Matches,
    Parity,
    term,
)
from mpcompile.notation.text import Token

# Each function, with an example that has as many arguments as it needs; ... allows more.
FUNCTIONS: dict[str, tuple[type[Basic], str]] = {
    "and": (AllOf, "a, b, ..."),
    "or": (AnyOf, "a, b, ..."),
    "not": (Not, "a"),
    "nand": (Nand, "a, b, ..."),
    "nor": (Nor, "a, b, ..."),
    "xor": (Parity, "a, b, ..."),
    "implies": (Implies, "a, b"),
    "equivalent": (AllEqual, "a, b, ..."),
    "ite": (ITE, "condition, then, else"),
    "mux": (ITE, "select, d0, d1"),
    "parity": (Parity, "a, ..."),
    "majority": (Majority, "a, ..."),
    "maj": (Majority, "a, ..."),
    "atleast": (AtLeast, "k, a, ..."),
    "atmost": (AtMost, "k, a, ..."),
    "exactly": (Exactly, "k, a, ..."),
    "matches": (Matches, 'x, "1(01)*1"'),
}


def mark_calls(body: list[Token]) -> None:
    """Retype the names of functions that are called, and the counts and patterns that they take."""
    callers: list[str] = []  # for each open bracket, the example of its function, if it has one
    for i, token in enumerate(body):
        if token.type == "OPEN":
            is_call = i > 0 and _is_called(body, i - 1)
            callers.append(FUNCTIONS[body[i - 1].lower()][1] if is_call else "")
            if is_call:
                body[i - 1].type = "FUNCTION"
            if callers[-1].startswith("k") and body[i + 1].type in ("NUMBER", "TRUE", "FALSE"):
                body[i + 1].type = "COUNT"
        elif token.type == "CLOSE" and callers.pop().endswith('"') and body[i - 1].type == "QUOTED":
            body[i - 1].type = "PATTERN"


def _is_called(body: list[Token], i: int) -> bool:
    """Whether the token before a bracket names a function, and is not used as an operator."""
    token = body[i]
    if token.type == "QUOTED" or token.lower() not in FUNCTIONS or body[i + 1] != "(":
        return False
    if token.type == "NOT":  # Python's `not (a) & b` is no call
        return token != "not" and token.stop == body[i + 1].start
    return token.type == "NAME" or i == 0 or body[i - 1].type not in ENDS_OPERAND


def call(function: Token, arguments: list[Basic | Token]) -> Basic:
    """Apply `function`. A count or a pattern comes as a token, and an operand as a term."""
    name = function.lower()
    kind, example = FUNCTIONS[name]
    usage = f"write {function}({example})"
    least, is_open = example.count(",") + 1 - ("..." in example), "..." in example
    if len(arguments) < least or (len(arguments) > least and not is_open):
        wanted = ("at least " if is_open else "") + counted(least, "argument")
        raise function.error(f"{function} takes {wanted}, not {len(arguments)}", usage)
    operands, first, last = list(arguments), arguments[0], arguments[-1]
    if example.startswith("k"):
        if not isinstance(first, Token) or not first.isdigit() or len(first) > 20:
            raise function.error(f"{function} takes a whole number first", usage)
        operands[0] = Integer(int(first))
    if kind is Matches:
        if not isinstance(last, Token):
            raise function.error(f"{function} takes a pattern in quotes", usage)
        operands[-1] = _pattern(last)
    if kind is Majority and len(operands) % 2 == 0:
        half = len(operands) // 2
        remedy = f"write atleast({half}, ...) if a tie counts, or atleast({half + 1}, ...) if not"
        raise function.error(f"a majority of {len(operands)} can tie", remedy)
    if name == "mux":
        operands[1:] = operands[2], operands[1]
    return term(kind, *operands)


def _pattern(token: Token) -> Str:
    try:
        read_pattern(token)
    except Error as error:
        remedy = "build it from 0, 1, . (either), brackets, |, *, +, ?, {2,5} and ^ (the start)"
        raise token.error(str(error), remedy, type(error)) from None
    return Str(str(token))
