"""The reason why no single neuron computes a function, in integers that anyone can check."""

from itertools import combinations, combinations_with_replacement
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Bits, Bools, Ints
from mpcompile.proof.separability import Separator

Pattern = tuple[int, ...]
_MAX_PAIRED_ROWS = 512


class Certificate(NamedTuple):
    """Two equally large groups of patterns with one total (Elgot's asummability, 1961).

    Any weights give both groups the same sum, so that the members of one cannot all reach a
    threshold while those of the other all miss it.
    """

    firing: dict[Pattern, int]  # how many times each pattern counts
    silent: dict[Pattern, int]

    @property
    def total(self) -> Pattern:
        return _total(self.firing)

    def holds(self) -> bool:
        counts = list(self.firing.values()), list(self.silent.values())
        balanced = sum(counts[0]) == sum(counts[1]) > 0 and min(counts[0] + counts[1]) > 0
        return balanced and _total(self.firing) == _total(self.silent)

    def as_json(self) -> dict[str, object]:
        firing, silent = ({_digits(x): count for x, count in group.items()} for group in self)
        return {"firing": firing, "silent": silent, "total": self.total, "words": str(self)}

    def __str__(self) -> str:
        size = sum(self.firing.values())
        groups = "pairs" if size == 2 else f"groups of {size}"
        return (
            f"{_words(self.firing)} must fire, {_words(self.silent)} must not, "
            f"yet both {groups} add up to ({', '.join(map(str, self.total))})"
        )


def find_certificate(patterns: Bits, fires: Bools) -> Certificate | None:
    """Return a certificate, of two pairs where possible; None if the rows are separable."""
    separator = Separator(patterns, fires)
    if separator.relaxed() is not None:
        return None
    few = list(range(len(fires)))
    if len(few) > _MAX_PAIRED_ROWS:
        few = _opposed_steps(patterns, fires) or sorted(separator.rows)
    found = _two_pairs(patterns[few], fires[few])
    if found is None:
        rows = sorted(separator.conflict())
        found = _balance(patterns[rows], fires[rows])
    return found if found.holds() else None


def _opposed_steps(patterns: Bits, fires: Bools) -> list[int]:
    """Find four rows in which one change of an input or two turns the output both on and off."""
    bits = [1 << place for place in range(patterns.shape[1])]
    codes = patterns @ np.array(bits, np.int64)
    row_of = np.full(1 << len(bits), -1)
    row_of[codes] = np.arange(len(codes))
    for on, off in [*((bit, 0) for bit in bits), *combinations(bits, 2)]:
        before = np.flatnonzero(codes & (on | off) == off)
        after = row_of[codes[before] ^ (on | off)]
        change = np.where(after < 0, 0, fires[after].astype(int) - fires[before])
        if change.min(initial=0) < 0 < change.max():
            steps = [change.argmin(), change.argmax()]
            return sorted([*before[steps], *after[steps]])
    return []


def _two_pairs(patterns: Bits, fires: Bools) -> Certificate | None:
    def pairs(rows: Bits) -> dict[int, tuple[Pattern, Pattern]]:
        # A byte for each input, so that adding two keys adds the patterns.
        keyed = [(int.from_bytes(row.tobytes()), tuple(row.tolist())) for row in rows]
        return {a + b: (x, y) for (a, x), (b, y) in combinations_with_replacement(keyed, 2)}

    firing, silent = pairs(patterns[fires]), pairs(patterns[~fires])
    total = min(firing.keys() & silent.keys(), default=None)
    if total is None:
        return None
    return Certificate(
        *({x: pair.count(x) for x in pair} for pair in (firing[total], silent[total]))
    )


def _balance(patterns: Bits, fires: Bools) -> Certificate:
    """Work out exactly how often each row of a minimal conflict must count."""
    from sympy import Matrix

    points: Ints = np.column_stack([patterns, np.ones(len(fires), int)])
    shares = Matrix((points.T * np.where(fires, 1, -1)).tolist()).nullspace()[0]
    scale = lcm(*(share.q for share in shares))
    counts = [abs(int(share * scale)) for share in shares]
    groups: tuple[dict[Pattern, int], ...] = {}, {}
    for pattern, fire, count in zip(patterns.tolist(), fires, counts, strict=True):
        if count:
            groups[not fire][tuple(pattern)] = count // gcd(*counts)
    return Certificate(*groups)


def _total(group: dict[Pattern, int]) -> Pattern:
    scaled = ([count * bit for bit in pattern] for pattern, count in group.items())
    return tuple(map(sum, zip(*scaled, strict=True)))


def _digits(pattern: Pattern) -> str:
    return "".join(map(str, pattern))


def _words(group: dict[Pattern, int]) -> str:
    times = {1: "", 2: " (twice)"}
    *others, last = (
        _digits(pattern) + times.get(count, f" ({count} times)") for pattern, count in group.items()
    )
    return f"{', '.join(others)} and {last}" if others else last
