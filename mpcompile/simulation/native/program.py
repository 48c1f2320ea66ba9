"""One tick of a circuit as loads, stores and operations that fit the CPU's registers.

Latches and spilt values live in a frame that slides down one slot a tick. A latch that only
copies another lies in the slot after it, so a chain of relays costs no instruction at all.
"""

from collections import defaultdict
from typing import NamedTuple

from mpcompile.model.circuit import Circuit
from mpcompile.simulation.native.mapping import Operation, map_operations
from mpcompile.simulation.ordering import tight_order

PIECE = 2000  # operations to a function, since LLVM is slow on longer ones

Place = tuple[str, int]  # a slot of "inputs", "outputs" or "frame"


class Load(NamedTuple):
    node: int
    place: Place


class Store(NamedTuple):
    literal: int
    place: Place


class Apply(NamedTuple):
    node: int
    operation: Operation


Instruction = Load | Store | Apply


class _Step(NamedTuple):
    instruction: Apply | Store
    operands: tuple[int, ...]


class Program:
    """`pieces` run in turn, each starting with empty registers."""

    def __init__(self, circuit: Circuit, registers: int) -> None:
        self.pieces: list[list[Instruction]] = [[]]
        self.frame_size = 0
        self._homes: dict[int, Place] = {i + 1: ("inputs", i) for i in range(len(circuit.inputs))}
        self._free: list[Place] = []
        stores = [Store(x, ("outputs", i)) for i, x in enumerate(circuit.output_literals.tolist())]
        stores += self._lay_out_latches(circuit)
        latches = range(1 + len(circuit.inputs), circuit.first_gate)
        self.latch_slots = [self._homes[latch][1] for latch in latches]

        # A store is ordered like an operation, under a number that no node has.
        steps = {
            key: _Step(store, (store.literal >> 1,))
            for key, store in enumerate(stores, circuit.node_count)
        }
        roots = list(steps)
        for node, operation in map_operations(circuit).items():
            steps[node] = _Step(Apply(node, operation), operation[0])
        order = tight_order({key: step.operands for key, step in steps.items()}, roots)
        self._allocate([steps[key] for key in order], registers, circuit.first_gate)

    def _new_slot(self) -> Place:
        self.frame_size += 1
        return "frame", self.frame_size - 1

    def _lay_out_latches(self, circuit: Circuit) -> list[Store]:
        """Return the stores that feed the head of each chain of latches."""
        nexts = dict(enumerate(circuit.latch_next.tolist(), 1 + len(circuit.inputs)))
        behind = {x >> 1: latch for latch, x in nexts.items() if not x & 1 and x >> 1 in nexts}
        stores = []
        for head in sorted(nexts, key={*behind.values()}.__contains__):
            if head not in self._homes:
                stores.append(Store(nexts[head], self._new_slot()))
                latch: int | None = head
                while latch and latch not in self._homes:
                    self._homes[latch] = self._new_slot()
                    latch = behind.get(latch)
        return stores

    def _allocate(self, steps: list[_Step], registers: int, first_gate: int) -> None:
        """When the registers are full, give up the value that is needed last (Belady, 1966)."""
        uses = defaultdict(list)
        for time in reversed(range(len(steps))):
            for node in steps[time].operands:
                uses[node].append(time)
        held: dict[int, int] = {}  # what is in a register, and when it is next used
        for time, (step, operands) in enumerate(steps, 1):
            code = self.pieces[-1]
            for node in operands:
                if node and node not in held:  # node 0 is the constant
                    code.append(Load(node, self._homes[node]))
                uses[node].pop()
                if node and uses[node]:
                    held[node] = uses[node][-1]
                else:
                    held.pop(node, None)
                    if node >= first_gate and node in self._homes:
                        self._free.append(self._homes.pop(node))
            code.append(step)
            if isinstance(step, Apply):
                held[step.node] = uses[step.node][-1]
            while len(held) > (registers if time % PIECE else 0):
                del held[node := max(held, key=held.__getitem__)]
                if node not in self._homes:
                    self._homes[node] = self._free.pop() if self._free else self._new_slot()
                    code.append(Store(2 * node, self._homes[node]))
            if not time % PIECE:
                self.pieces.append([])
