"""An order of operations in which values are used soon after they are made."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence


def tight_order(operands: Mapping[int, Sequence[int]], roots: Iterable[int]) -> list[int]:
    """Go depth first from each root, but run at once whatever lets a value be forgotten."""
    readers = defaultdict(set)
    for node, leaves in operands.items():
        for leaf in leaves:
            readers[leaf].add(node)
    waiting = dict(operands)
    order = []
    pending = [*roots][::-1]
    while pending:
        if (node := pending[-1]) not in waiting:
            pending.pop()
        elif missing := [leaf for leaf in waiting[node] if leaf in waiting]:
            pending += reversed(missing)
        else:
            order.append(pending.pop())
            leaves = waiting.pop(node)
            for leaf in leaves:
                readers[leaf].discard(node)
            for value in (*leaves, node):
                if len(readers[value]) <= 2:
                    pending += (
                        reader
                        for reader in readers[value]
                        if waiting.keys().isdisjoint(waiting[reader])
                        and any(len(readers[leaf]) == 1 for leaf in waiting[reader])
                    )
    return order
