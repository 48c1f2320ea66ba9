"""A program as LLVM assembly. Only numbers of our own making enter it, never a user's names."""

from functools import cache
from itertools import product

from mpcompile.simulation.native.loops import loops_text
from mpcompile.simulation.native.mapping import OPERAND_TABLES
from mpcompile.simulation.native.program import Apply, Instruction, Load, Place, Program, Store

VECTOR = "<8 x i64>"
TERNARY = "@llvm.x86.avx512.pternlog.q.512"

_GIVEN_TABLES = (*OPERAND_TABLES, 0, 0xFF)
_Step = tuple[int, str, int, int]  # the truth table that an operator makes from two others


def module_text(program: Program, inputs: int, outputs: int, lane: str, ternary: bool) -> str:
    """`lane` is the LLVM type of one signal; `ternary` is whether to use AVX-512's operation."""
    lines = [loops_text(len(program.pieces), inputs, outputs, program.frame_size, lane)]
    for index, piece in enumerate(program.pieces):
        lines.append(
            f"define void @piece{index}(ptr %inputs, ptr %outputs, ptr %frame) nounwind {{"
        )
        lines += _Piece(lane, ternary).lines(piece)
        lines.append("ret void }")
    return "\n".join(lines)


class _Piece:
    def __init__(self, lane: str, ternary: bool) -> None:
        self.lane, self.ternary = lane, ternary
        self.ones = "splat (i64 -1)" if lane == VECTOR else "-1"
        self.values = {0: "zeroinitializer"}
        self.code: list[str] = []

    def lines(self, piece: list[Instruction]) -> list[str]:
        lane, values = self.lane, self.values
        for instruction in piece:
            match instruction:
                case Apply(node, (leaves, table)):
                    values[node] = self.apply(table, [values[leaf] for leaf in (leaves * 3)[:3]])
                case Load(node, place):
                    values[node] = self.define(f"load {lane}, ptr {self.address(place)}")
                case Store(literal, place):
                    value = values[literal >> 1]
                    if literal & 1:
                        value = self.define(f"xor {lane} {value}, {self.ones}")
                    self.code.append(f"store {lane} {value}, ptr {self.address(place)}")
        return self.code

    def define(self, expression: str) -> str:
        name = f"%v{len(self.code)}"
        self.code.append(f"{name} = {expression}")
        return name

    def address(self, place: Place) -> str:
        return self.define(f"getelementptr {self.lane}, ptr %{place[0]}, i64 {place[1]}")

    def apply(self, table: int, operands: list[str]) -> str:
        if self.ternary:
            arguments = "".join(f"{self.lane} {operand}, " for operand in reversed(operands))
            return self.define(f"call {self.lane} {TERNARY}({arguments}i32 {table})")
        known = dict(zip(_GIVEN_TABLES, (*operands, self.values[0], self.ones), strict=True))
        for result, operator, left, right in _formulas()[table]:
            known[result] = self.define(f"{operator} {self.lane} {known[left]}, {known[right]}")
        return known[table]


@cache
def _formulas() -> dict[int, list[_Step]]:
    """Return, per truth table, a shortest formula in AND, OR and XOR."""
    formulas: dict[int, list[_Step]] = {table: [] for table in _GIVEN_TABLES}
    by_size = [list(formulas)]
    while len(formulas) < 256:
        found = []
        for lefts, rights in zip(by_size, reversed(by_size), strict=True):
            for a, b in product(lefts, rights):
                for operator, table in (("and", a & b), ("or", a | b), ("xor", a ^ b)):
                    if table not in formulas:
                        formulas[table] = [*formulas[a], *formulas[b], (table, operator, a, b)]
                        found.append(table)
        by_size.append(found)
    return formulas
