"""A program as LLVM assembly. Only numbers of our own making enter it, never a user's names."""

from functools import cache
from itertools import product

from mpcompile.simulation.native.mapping import OPERAND_TABLES
from mpcompile.simulation.native.program import Apply, Instruction, Load, Place, Program, Store

VECTOR = "<8 x i64>"
TERNARY = "@llvm.x86.avx512.pternlog.q.512"
BLOCK = 8  # vectors of each row that `sweep` moves at a time

# `ticks` takes (count, ports) arrays of lanes. `sweep` takes (ports, words) arrays, as users hold
# them: such rows fall into the same few cache sets, so it copies a block of each to `staged`.
_DRIVERS = """
define void @ticks(ptr %inputs, ptr %outputs, ptr %frame, i64 %count, i64 %slide) nounwind {{
start:
  br label %loop
loop:
  %i = phi i64 [0, %start], [%next, %loop]
  %x = getelementptr [{inputs} x {lane}], ptr %inputs, i64 %i
  %y = getelementptr [{outputs} x {lane}], ptr %outputs, i64 %i
  %slid = mul i64 %i, %slide
  %f = getelementptr {lane}, ptr %frame, i64 %slid
  {calls}
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}}
define void @sweep(ptr %inputs, ptr %outputs, ptr %frame, i64 %blocks, i64 %x.row, i64 %y.row) {{
start:
  %x.staged = getelementptr {lane}, ptr %frame, i64 {frame}
  %y.staged = getelementptr [{inputs} x {lane}], ptr %x.staged, i64 {block}
  br label %loop
loop:
  %i = phi i64 [0, %start], [%next, %loop]
  %x = getelementptr [{block} x {lane}], ptr %inputs, i64 %i
  %y = getelementptr [{block} x {lane}], ptr %outputs, i64 %i
  call void @gather(ptr %x, i64 %x.row, ptr %x.staged)
  call void @ticks(ptr %x.staged, ptr %y.staged, ptr %frame, i64 {block}, i64 0)
  call void @scatter(ptr %y, i64 %y.row, ptr %y.staged)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %blocks
  br i1 %more, label %loop, label %done
done:
  ret void
}}
"""
_MOVER = """
define void @{name}(ptr %rows, i64 %stride, ptr %staged) nounwind {{
start:
  br i1 {any}, label %loop, label %done
loop:
  %i = phi i64 [0, %start], [%next, %loop]
  %offset = mul i64 %i, %stride
  %row = getelementptr i8, ptr %rows, i64 %offset
  %soon = getelementptr [4 x i8], ptr %row, i64 %stride  ; four rows on
  %column = getelementptr {lane}, ptr %staged, i64 %i
  {moves}
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, {ports}
  br i1 %more, label %loop, label %done
done:
  ret void
}}
"""
_MOVE = """
  %soon{k} = getelementptr {lane}, ptr %soon, i64 {k}
  call void @llvm.prefetch.p0(ptr %soon{k}, i32 0, i32 3, i32 1)
  %row{k} = getelementptr {lane}, ptr %row, i64 {k}
  %column{k} = getelementptr [{ports} x {lane}], ptr %column, i64 {k}
  %value{k} = load {lane}, ptr %{origin}{k}, align 1
  store {lane} %value{k}, ptr %{goal}{k}, align 1
"""


def module_text(program: Program, inputs: int, outputs: int, lane: str, ternary: bool) -> str:
    """`lane` is the LLVM type of one signal; `ternary` is whether to use AVX-512's operation."""
    lines = []
    for index, piece in enumerate(program.pieces):
        lines.append(
            f"define void @piece{index}(ptr %inputs, ptr %outputs, ptr %frame) nounwind {{"
        )
        lines += _Piece(lane, ternary).lines(piece)
        lines.append("ret void }")
    calls = [f"call void @piece{i}(ptr %x, ptr %y, ptr %f)" for i in range(len(program.pieces))]
    sizes = {"inputs": inputs, "outputs": outputs, "frame": program.frame_size, "block": BLOCK}
    lines.append(_DRIVERS.format(lane=lane, calls="\n".join(calls), **sizes))
    for name, ports, origin, goal in (
        ("gather", inputs, "row", "column"),
        ("scatter", outputs, "column", "row"),
    ):
        fields = {"name": name, "lane": lane, "ports": ports, "origin": origin, "goal": goal}
        moves = "".join(_MOVE.format(k=k, **fields) for k in range(BLOCK))
        lines.append(_MOVER.format(moves=moves, any=int(ports > 0), **fields))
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
                    a, b, c = [values[leaf] for leaf in (leaves * 3)[:3]]
                    values[node] = self.apply(table, a, b, c)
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

    def apply(self, table: int, a: str, b: str, c: str) -> str:
        lane = self.lane
        if self.ternary:
            return self.define(
                f"call {lane} {TERNARY}({lane} {c}, {lane} {b}, {lane} {a}, i32 {table})"
            )
        known = dict(
            zip((*OPERAND_TABLES, 0, 0xFF), (a, b, c, self.values[0], self.ones), strict=True)
        )
        for result, operator, left, right in _formulas()[table]:
            known[result] = self.define(f"{operator} {lane} {known[left]}, {known[right]}")
        return known[table]


@cache
def _formulas() -> dict[int, list[tuple[int, str, int, int]]]:
    """Return, per truth table, the fewest AND, OR and XOR steps that build it as a formula."""
    formulas: dict[int, list[tuple[int, str, int, int]]] = {
        t: [] for t in (*OPERAND_TABLES, 0, 0xFF)
    }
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
