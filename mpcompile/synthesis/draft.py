"""Neurons before they are timed and named: what a target makes and the scheduler takes."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Unit(NamedTuple):
    """Fires when the weighted sum of its sources reaches the threshold."""

    sources: tuple[int, ...]
    weights: tuple[int, ...]
    threshold: int


@dataclass
class Draft:
    """Node 0 is the bias; then come the inputs, and the units, each after its sources.

    A draft has no memory. Latches are cut open: their values follow the real inputs, and their
    next values follow the real outputs. An output may be any node but the bias.
    """

    input_count: int
    units: list[Unit]
    outputs: list[int]
    labels: dict[str, int] = field(default_factory=dict)  # names from the source, for nodes

    @property
    def first_unit(self) -> int:
        return 1 + self.input_count
