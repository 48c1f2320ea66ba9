"""Networks of little depth: one step for each function of a few signals.

Such a function is an OR of ANDs that never fire together, so it is also their plain sum. A reader
can add the ANDs up itself, which saves the step that the OR would take.
"""

from functools import lru_cache
from itertools import product
from math import inf

from mpcompile.model.circuit import TRUE, Circuit
from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.threshold.sketch import DraftBuilder

Cut = frozenset[int]
Sum = list[tuple[int, int]]  # (literal, weight); it comes to 0 or 1
Cube = tuple[tuple[int, int], ...]  # (leaf, value)

_CUTS_KEPT = 6


def map_shallow(circuit: Circuit, width: int) -> Draft:
    """Cover `circuit` with functions of at most `width` signals, as few deep as may be."""
    gates = dict(enumerate(circuit.gates.tolist(), circuit.first_gate))
    cuts, depth = _shallowest_cuts(gates, circuit.first_gate, width)
    roots = circuit.output_literals.tolist()
    due = dict.fromkeys((root >> 1 for root in roots), max(depth[root >> 1] for root in roots))
    for node in reversed(gates):
        for leaf in cuts[node] if node in due else ():
            due[leaf] = min(due.get(leaf, len(depth)), due[node] - 1)

    builder = DraftBuilder(len(circuit.inputs))
    sums: dict[int, Sum] = {node: [(2 * node, 1)] for node in range(circuit.first_gate)}
    level = dict.fromkeys(sums, 0)
    for node in filter(due.__contains__, gates):
        leaves = sorted(cuts[node])
        table = _table(gates, node, leaves)
        on, off = (_cubes(t, len(leaves)) for t in (table, ~table & (1 << 2 ** len(leaves)) - 1))
        total = []
        for cube in min(on, off, key=len):
            terms = [term for i, value in cube for term in _signed(sums[leaves[i]], 1 - value)]
            total.append((builder.add(terms, len(cube)), 1))
        level[node] = 1 + max(level[leaf] for leaf in leaves)
        if len(total) > 1 and level[node] < due[node]:  # there is time for the OR
            total, level[node] = [(builder.add(total, 1), 1)], level[node] + 1
        sums[node] = _signed(total, len(off) < len(on))
    return builder.build([builder.add(sums[root >> 1], 1) ^ root & 1 for root in roots])


def _signed(total: Sum, negated: int) -> Sum:
    return [(TRUE, 1), *((literal, -weight) for literal, weight in total)] if negated else total


def _shallowest_cuts(
    gates: dict[int, list[int]], first: int, width: int
) -> tuple[dict[int, Cut], list[int]]:
    """Priority cuts (Mishchenko et al., 2007): by depth, and then by size."""
    kept = [[frozenset([node])] for node in range(first)]
    best, depth = {}, [0] * first

    def rank(cut: Cut) -> tuple[float, int]:
        return max(map(depth.__getitem__, cut)) if len(cut) <= width else inf, len(cut)

    for node, (a, b) in gates.items():
        merged = dict.fromkeys(x | y for x, y in product(kept[a >> 1], kept[b >> 1]))
        cuts = [cut for cut in sorted(merged, key=rank)[:_CUTS_KEPT] if len(cut) <= width]
        best[node] = cuts[0]
        depth.append(1 + int(rank(cuts[0])[0]))
        kept.append([frozenset([node]), *cuts])
    return best, depth


def _table(gates: dict[int, list[int]], node: int, leaves: list[int]) -> int:
    """The truth table of `node`, where leaf i is bit i of the row."""
    ones = (1 << 2 ** len(leaves)) - 1
    values = {leaf: ones - ones // (2**2**i + 1) for i, leaf in enumerate(leaves)}
    pending = [node]
    while pending:
        a, b = gates[pending[-1]]
        if missing := [literal >> 1 for literal in (a, b) if literal >> 1 not in values]:
            pending.append(missing[0])
        else:
            x, y = values[a >> 1] ^ ones * (a & 1), values[b >> 1] ^ ones * (b & 1)
            values[pending.pop()] = x & y
    return values[node]


@lru_cache(maxsize=2**16)
def _cubes(table: int, width: int) -> tuple[Cube, ...]:
    """Disjoint cubes that cover `table`, by splitting on whichever leaf gives the fewest."""
    ones = (1 << 2**width) - 1
    if table in (0, ones):
        return ((),) if table else ()
    covers: list[list[Cube]] = []
    for leaf in range(width):
        step, zeros = 2**leaf, ones // (2**2**leaf + 1)
        halves = [half | half << step for half in (table & zeros, table >> step & zeros)]
        if halves[0] != halves[1]:
            covers.append([((leaf, v), *c) for v in (0, 1) for c in _cubes(halves[v], width)])
    fewest = min(covers, key=len)
    return tuple(fewest)
