"""From sympy expressions to a circuit."""

from collections.abc import Callable

import numpy as np
from sympy import Basic, Symbol
from sympy.logic import boolalg as logic

from mpcompile.errors import Error
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import FALSE, TRUE, Circuit
from mpcompile.model.columns import ColumnBuilder
from mpcompile.model.table import TruthTable
from mpcompile.model.table_circuit import table_circuit
from mpcompile.notation import terms
from mpcompile.notation.equations import Equations
from mpcompile.notation.patterns import matcher, read_pattern
from mpcompile.notation.terms import Delay, Matches, Rows, kind_of, subterms

MAX_COLUMN_INPUTS = 12


def _at_least(builder: CircuitBuilder, literals: list[int], count: int) -> int:
    from mpcompile.lowering.sums import at_least

    return at_least(builder, literals, [1] * len(literals), count)


def _exactly(builder: CircuitBuilder, literals: list[int], count: int) -> int:
    too_many = _at_least(builder, literals, count + 1)
    return builder.and_(_at_least(builder, literals, count), too_many ^ 1)


def _all_equal(builder: CircuitBuilder, literals: list[int]) -> int:
    if len(literals) == 2:
        return builder.xor(*literals) ^ 1
    return builder.or_(builder.all_(literals), builder.any_(literals) ^ 1)


_GATES: dict[type, Callable[[CircuitBuilder, list[int]], int]] = {
    logic.BooleanTrue: lambda b, xs: TRUE,
    logic.BooleanFalse: lambda b, xs: FALSE,
    logic.Not: lambda b, xs: xs[0] ^ 1,
    terms.AllOf: CircuitBuilder.all_,
    terms.AnyOf: CircuitBuilder.any_,
    terms.Parity: CircuitBuilder.parity,
    logic.Nand: lambda b, xs: b.all_(xs) ^ 1,
    logic.Nor: lambda b, xs: b.any_(xs) ^ 1,
    logic.Xnor: lambda b, xs: b.parity(xs) ^ 1,
    logic.Implies: lambda b, xs: b.or_(xs[0] ^ 1, xs[1]),
    terms.AllEqual: _all_equal,
    logic.ITE: lambda b, xs: b.ite(*xs),
    logic.Exclusive: lambda b, xs: _at_least(b, xs, 2) ^ 1,
    terms.Majority: lambda b, xs: _at_least(b, xs, len(xs) // 2 + 1),
}
_COUNTS: dict[type, Callable[[CircuitBuilder, list[int], int], int]] = {
    terms.AtLeast: _at_least,
    terms.AtMost: lambda b, xs, k: _at_least(b, xs, k + 1) ^ 1,
    terms.Exactly: _exactly,
}


def equations_circuit(equations: Equations) -> Circuit:
    """Keep the structure as written; the names of the intermediates become labels."""
    scope = _Scope(CircuitBuilder(), equations.inputs)
    values, free = dict(scope.inputs), {}
    for name, definition in equations.definitions.items():
        if isinstance(definition, Rows):
            values[name], free[name] = scope.rows(definition)
        else:
            values[name] = scope.literal(definition)
        scope.names.setdefault(name, values[name])
    for name, chain in scope.delays.items():
        scope.builder.connect(chain[0], scope.names[name])
    outputs = {name: values[name] for name in equations.outputs}
    labels = {name: values[name] for name in equations.definitions if name not in outputs}
    return scope.builder.build(outputs, free, labels)


def equations_table(equations: Equations) -> TruthTable | None:
    """Tabulate without a circuit, which is quicker; None if there is memory, or many inputs."""
    written = [each for each in equations.definitions.values() if not isinstance(each, Rows)]
    if len(equations.inputs) > MAX_COLUMN_INPUTS or any(
        type(node) in (Delay, Matches) for root in written for node in subterms(root)
    ):
        return None
    builder = ColumnBuilder(len(equations.inputs))
    scope = _Scope(builder, equations.inputs)
    values, care = dict(scope.inputs), dict.fromkeys(equations.outputs, TRUE)
    for name, definition in equations.definitions.items():
        if isinstance(definition, Rows):
            values[name] = builder.true_on(definition.listed) ^ (not definition.value)
            care[name] = builder.true_on(definition.free) ^ 1
        else:
            values[name] = scope.literal(definition)
        scope.names.setdefault(name, values[name])
    outputs = list(dict.fromkeys(equations.outputs))
    columns = (builder.bits([literals[name] for name in outputs]) for literals in (values, care))
    return TruthTable(equations.inputs, outputs, *columns)


class _Scope:
    def __init__(self, builder: CircuitBuilder, inputs: list[str]) -> None:
        self.builder = builder
        self.inputs = {name: self.builder.input(name) for name in inputs}
        self.names = dict(self.inputs)
        self.delays: dict[str, list[int]] = {}  # per name, one chain of latches for all its delays

    def literal(self, root: Basic) -> int:
        literals: dict[int, int] = {}  # by id, since sympy hashes and compares by recursion

        def operands(nodes: tuple[Basic, ...]) -> list[int]:
            for node in nodes:
                if id(node) not in literals:
                    raise Error(
                        f"the sympy expression holds a {type(node).__name__}, which is no Boolean "
                        "logic; build it from symbols with & | ^ ~ >>, Equivalent and ITE"
                    )
            return [literals[id(node)] for node in nodes]

        for node in subterms(root):
            kind, arguments = kind_of(node), node.args
            if isinstance(node, Symbol):
                # A name that is not defined yet stands under a Delay, which reads only the name.
                literals[id(node)] = self.names.get(node.name, FALSE)
            elif kind in _GATES:
                literals[id(node)] = _GATES[kind](self.builder, operands(arguments))
            elif kind in _COUNTS:
                count = min(int(arguments[0]), len(arguments))
                literals[id(node)] = _COUNTS[kind](self.builder, operands(arguments[1:]), count)
            elif kind is Delay:
                literals[id(node)] = self._delayed(arguments[0].name, int(arguments[1]))
            elif kind is Matches:
                pattern = read_pattern(arguments[1].name)
                literals[id(node)] = matcher(self.builder, pattern, *operands(arguments[:1]))
        return operands((root,))[0]

    def _delayed(self, name: str, steps: int) -> int:
        chain = self.delays.setdefault(name, [])
        while len(chain) < steps:
            chain.append(self.builder.latch())
            if len(chain) > 1:
                self.builder.connect(chain[-1], chain[-2])
        return chain[steps - 1]

    def rows(self, rows: Rows) -> tuple[int, int]:
        """Return literals for the function and for its don't-cares."""
        values = np.full((1 << len(self.inputs), 1), not rows.value)
        care = np.ones_like(values)
        values[rows.listed], care[rows.free] = rows.value, False
        circuit = table_circuit(TruthTable(list(self.inputs), ["y"], values, care))
        copied = self.builder.include(circuit, list(self.inputs.values()))
        return copied[circuit.output_literals[0]], copied[circuit.dont_cares[0]]
