"""Adders grouped into the columns of long additions.

A column is a tree of adders, joined by sums that nothing else reads. Its operands add up to its
one sum plus twice its carries. If those all go into one other column, only their total matters,
so the adders inside can be forgotten.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from mpcompile.model.circuit import TRUE
from mpcompile.synthesis.threshold.arithmetic.cover import Adder, Cover

Links = dict[Adder, tuple[Adder, int]]  # to the only reader of a result, and 1 if it negates it


@dataclass(eq=False)
class Column:
    sum: int | None
    carry: int | None = None  # its one carry, where that is needed as a signal
    into: "Column | None" = None  # or else the column that takes its carries
    operands: list[int] = field(default_factory=list)  # all but the carries that it takes


def find_columns(cover: Cover) -> list[Column]:
    """Return the columns, each after those that feed it."""
    readers = {
        literal >> 1: (adder, literal)
        for adder in cover.adders
        for literal in adder.operands
        if cover.uses[literal >> 1] == 1
    }
    sums: Links = {}
    carries: Links = {}
    for adder in cover.adders:
        for links, result in ((sums, adder.sum), (carries, adder.carry)):
            if result is not None and result >> 1 in readers:
                reader, literal = readers[result >> 1]
                links[adder] = reader, literal ^ result
    _cut_until_carries_agree(cover.adders, sums, carries)

    home: dict[Adder, Column] = {}
    negated: dict[Adder, int] = {}
    columns, inner = [], set()
    for adder in reversed(cover.adders):
        link = sums.get(adder) or carries.get(adder)
        negated[adder] = negated[link[0]] ^ link[1] if link else 0
        if negated[adder]:
            adder.negate()
        if adder in sums:
            home[adder] = home[sums[adder][0]]
            inner.add(adder.sum)
        else:
            into = home[link[0]] if link else None
            home[adder] = Column(adder.sum, None if into else adder.carry, into)
            columns.append(home[adder])
        if adder in carries:
            inner.add(adder.carry)
    for adder in cover.adders:
        home[adder].operands += [literal for literal in adder.operands if literal not in inner]
    for column in columns:
        if column.sum is not None and column.carry is None and not column.into:
            column.sum ^= column.operands.count(TRUE) % 2  # constants would only widen a parity
            column.operands = [literal for literal in column.operands if literal != TRUE]
    return columns[::-1]


def _cut_until_carries_agree(adders: list[Adder], sums: Links, carries: Links) -> None:
    """Unlink adders whose carries go to different columns, or go with unlike signs.

    One pass from the last adder back does it, as a link depends only on those after it.
    """
    place: dict[Adder, tuple[Adder, int]] = {}  # the root of its column, and its sign against that

    def destination(adder: Adder, sign: int) -> Hashable:
        if adder not in carries:
            return None if adder.carry is None else adder
        reader, flip = carries[adder]
        root, reader_sign = place[reader]
        return root, sign ^ flip ^ reader_sign

    for adder in reversed(adders):
        place[adder] = adder, 0
        if adder in sums:
            reader, flip = sums[adder]
            root, sign = place[reader]
            if destination(adder, sign ^ flip) == destination(reader, sign):
                place[adder] = root, sign ^ flip
            else:
                del sums[adder]
