"""A first network for a circuit: wide ANDs, and sums of bits wherever it adds."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import zip_longest

import numpy as np

from mpcompile.model.arrays import Bools
from mpcompile.model.circuit import FALSE, Circuit
from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.threshold.arithmetic.columns import Column, find_columns
from mpcompile.synthesis.threshold.arithmetic.cover import cover
from mpcompile.synthesis.threshold.arithmetic.cuts import Matches
from mpcompile.synthesis.threshold.arithmetic.heap import Heap, add_up, terms_of
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.sketch import DraftBuilder

_LARGEST_TABULATED_SUM = 2**14


def map_circuit(circuit: Circuit, limits: Limits, matches: Matches) -> Draft:
    mapper = _Mapper(circuit, limits, matches)
    mapper.run()
    outputs = [mapper.literal(output) for output in circuit.output_literals.tolist()]
    return mapper.builder.build(outputs, turn=not limits.strict)


@dataclass(eq=False)
class _Addition:
    """Columns that wait to be built, since more may follow and share their blocks."""

    heap: Heap = field(default_factory=list)
    results: list[int | None] = field(default_factory=list)


class _Mapper:
    def __init__(self, circuit: Circuit, limits: Limits, matches: Matches) -> None:
        self.limits, self.builder = limits, DraftBuilder(len(circuit.inputs))
        self.cover = cover(circuit, matches)
        self.built = {node: 2 * node for node in range(circuit.first_gate)}
        self.ands = self._widen_ands()
        # A node that depends only on the total of one addition: its terms, and its value per total.
        self.of_total: dict[int, tuple[list[tuple[int, int]], Bools]] = {}
        self.feeding: dict[Column, list[_Addition]] = defaultdict(list)
        self.open: list[tuple[int, _Addition]] = []  # a heap, by result
        self.readers: dict[int | Column, list[int | Column]] = defaultdict(list)
        self.missing: dict[int | Column, int] = defaultdict(int)
        columns = find_columns(self.cover)
        reads: list[tuple[int | Column, list[int]]] = [*self.ands.items()]
        reads += [(column, column.operands) for column in columns]
        for task, literals in reads:
            for node in (lit >> 1 for lit in literals if lit >> 1 not in self.built):
                self.readers[node].append(task)
                self.missing[task] += 1
            if isinstance(task, Column) and task.into:
                self.readers[task].append(task.into)
                self.missing[task.into] += 1
        self.ready = [task for task, _ in reads if not self.missing[task]]

    def literal(self, literal: int) -> int:
        return self.built[literal >> 1] ^ literal & 1

    def run(self) -> None:
        while self.ready or self.open:
            if (
                not self.ready
            ):  # all else waits for a sum, so an addition must be built in two parts
                result, addition = heappop(self.open)
                if result >> 1 not in self.built:
                    self._close(addition, bounded=False)
            elif isinstance(task := self.ready.pop(), Column):
                self._add_column(task)
            else:
                self._add_and(task)

    def _widen_ands(self) -> dict[int, list[int]]:
        """Merge each AND into the AND that alone reads it."""
        wide: dict[int, list[int]] = {}
        for node, pair in self.cover.ands.items():
            parts = []
            for literal in pair:
                private = not literal & 1 and self.cover.uses[literal >> 1] == 1
                parts.append(wide.pop(literal >> 1, [literal]) if private else [literal])
            short, wide[node] = sorted(parts, key=len)
            wide[node] += short
        return wide

    def _release(self, done: int | Column) -> None:
        for task in self.readers.pop(done, ()):
            self.missing[task] -= 1
            if not self.missing[task]:
                self.ready.append(task)

    def _add_and(self, node: int) -> None:
        queue = deque(
            [step] if (step := self._as_step(node)) else map(self.literal, self.ands[node])
        )
        while len(queue) > 1:
            group = {queue.popleft() for _ in range(int(min(len(queue), self.limits.fanin)))}
            queue.append(self.builder.add(((literal, 1) for literal in group), len(group)))
        self.built[node] = queue[0]
        self._release(node)

    def _as_step(self, node: int) -> int | None:
        """Build `node` as one neuron on an addition's terms, if it compares their total."""
        known = [self.of_total.get(literal >> 1) for literal in self.ands[node]]
        if not known[0] or any(not entry or entry[0] is not known[0][0] for entry in known):
            return None
        tables = [self.of_total[lit >> 1][1] ^ bool(lit & 1) for lit in self.ands[node]]
        terms, table = self.of_total[node] = known[0][0], np.logical_and.reduce(tables)
        steps = np.flatnonzero(np.diff(table))
        return (
            self.builder.add(terms, int(steps[0]) + 1) ^ int(table[0]) if len(steps) == 1 else None
        )

    def _add_column(self, column: Column) -> None:
        *others, addition = sorted(self.feeding.pop(column, [_Addition()]), key=_length)
        heaps = [addition.heap[len(addition.results) :], [[*map(self.literal, column.operands)]]]
        for other in others:
            self._close(other, bounded=False)
            heaps.append(other.heap)
        addition.heap[len(addition.results) :] = [
            [literal for part in parts for literal in part]
            for parts in zip_longest(*heaps, fillvalue=())
        ]
        addition.results.append(column.sum)
        if column.into:
            self.feeding[column.into].append(addition)
            if column.sum is not None:
                heappush(self.open, (column.sum, addition))
            self._release(column)
        else:
            if column.carry is not None:
                addition.results.append(column.carry)
            self._close(addition, bounded=column.carry is not None)

    def _close(self, addition: _Addition, bounded: bool) -> None:
        """Build the addition's results so far; its heap keeps what they carry."""
        if not addition.results:
            return
        terms = terms_of(addition.heap)
        total = sum(weight for _, weight in terms)
        tabulate = total <= _LARGEST_TABULATED_SUM and self._one_neuron(terms)
        wanted = [result is not None for result in addition.results]
        bits = add_up(self.builder, self.limits, addition.heap, wanted, bounded)
        for k, (result, bit) in enumerate(zip(addition.results, bits, strict=True)):
            if result is not None:
                self.built[result >> 1] = bit ^ result & 1
                if tabulate:
                    self.of_total[result >> 1] = terms, np.arange(total + 1) >> k & 1 != result & 1
                self._release(result >> 1)
        addition.results = []

    def _one_neuron(self, terms: list[tuple[int, int]]) -> bool:
        nodes = [literal >> 1 for literal, _ in terms if literal >> 1 != FALSE]
        return len(set(nodes)) == len(nodes) and self.limits.allow([w for _, w in terms], 0)


def _length(addition: _Addition) -> int:
    return len(addition.results)
