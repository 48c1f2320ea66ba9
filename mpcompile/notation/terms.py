"""The sympy objects that text becomes.

sympy's And, Or, Xor and Equivalent keep their operands in sets, which loses the written order and
sorts by recursion. AllOf, AnyOf, Parity and AllEqual mean the same, and keep them as written.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sympy import And, Basic, Equivalent, Or, Xor
from sympy.logic.boolalg import BooleanFunction


class AllOf(BooleanFunction):
    """Every operand is true."""


class AnyOf(BooleanFunction):
    """Some operand is true."""


class Parity(BooleanFunction):
    """An odd number of the operands are true."""


class AllEqual(BooleanFunction):
    """The operands are all true or all false."""


class AtLeast(BooleanFunction):
    """AtLeast(k, *operands)"""


class AtMost(BooleanFunction):
    """AtMost(k, *operands)"""


class Exactly(BooleanFunction):
    """Exactly(k, *operands)"""


class Majority(BooleanFunction):
    """More than half of the operands are true."""


class Delay(BooleanFunction):
    """Delay(symbol, k): the value k patterns ago."""


class Matches(BooleanFunction):
    """Matches(operand, Str(pattern)): the operand's stream so far ends with a match."""


class Rows(NamedTuple):
    """`value` on the `listed` rows, don't-care on the `free` ones, and the opposite elsewhere."""

    value: bool
    listed: list[int]
    free: list[int]


_ORDERED = {And: AllOf, Or: AnyOf, Xor: Parity, Equivalent: AllEqual}


def kind_of(node: Basic) -> type:
    """Return the class of `node`, or ours for the same operator."""
    return _ORDERED.get(type(node), type(node))


def term(kind: type[Basic], *operands: Basic) -> Basic:
    """Apply `kind` as written. Its own constructor would sort, simplify and recurse."""
    return Basic.__new__(kind, *operands)


def subterms(root: Basic) -> Iterator[Basic]:
    """Yield each object under `root` once, after its arguments, at any depth."""
    seen: set[int] = set()
    pending = [(root, False)]
    while pending:
        node, ready = pending.pop()
        if ready:
            yield node
        elif id(node) not in seen:
            seen.add(id(node))
            pending.append((node, True))
            pending += [(argument, False) for argument in reversed(node.args)]
