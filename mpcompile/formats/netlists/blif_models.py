"""The syntax of BLIF: a file as a list of models, each with its tables, latches and instances."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mpcompile.formats.lines import Lines, quoted
from mpcompile.formats.netlists.covers import cover
from mpcompile.model.builder import CircuitBuilder

# Delays, loads and annotations, none of which changes the function.
_IGNORED = re.compile(
    r"\.(area|attr|clock_event|cname|cycle|delay|param|wire|wire_load_slope"
    r"|(default_)?(input_arrival|input_drive|max_input_load|output_load|output_required))"
)
_REMEDY = "write the logic with .names, .latch and .subckt, all in this one file"


@dataclass(slots=True)
class Table:
    line: int
    signals: list[str]  # the sources, then the signal driven
    cubes: list[str] = field(default_factory=list)
    value: str = "1"  # where a cube matches

    def __call__(self, builder: CircuitBuilder, sources: list[int]) -> int:
        return cover(builder, sources, self.cubes) ^ (self.value == "0")


class Latch(NamedTuple):
    line: int
    source: str
    name: str
    edge: str  # empty, with the clock, where the file names none
    clock: str
    initial: bool


class Instance(NamedTuple):
    line: int
    model: str
    pins: dict[str, str]  # from the model's port to the signal here


@dataclass
class Model:
    inputs: list[tuple[str, int]] = field(default_factory=list)  # name, line
    outputs: list[tuple[str, int]] = field(default_factory=list)
    clocks: list[tuple[str, int]] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    latches: list[Latch] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    dont_cares: "Model | None" = None


def parse_models(lines: Lines) -> dict[str, Model]:
    models: dict[str, Model] = {}
    model, table = None, None
    for number, (word, *words) in _statements(lines):
        if word[0] != ".":
            _add_row(lines, number, table, [word, *words])
            continue
        keyword, table = word.lower(), None
        if keyword == ".model" or not models:
            if (name := " ".join(words) if keyword == ".model" else "") in models:
                raise lines.error(number, f"two models are named {quoted(name)}", name)
            model = models[name] = Model()
        if model is None:
            raise lines.error(number, "this comes after .end", remedy="move .end below it")
        if keyword == ".names" and words:
            model.tables.append(table := Table(number, words))
        elif keyword in (".inputs", ".outputs"):
            getattr(model, keyword[1:]).extend((name, number) for name in words)
        elif keyword == ".clock":
            model.clocks += ((name, number) for name in words)
        elif keyword == ".latch":
            model.latches.append(_latch(lines, number, words))
        elif keyword == ".subckt":
            model.instances.append(_instance(lines, number, words))
        elif keyword in (".conn", ".barbuf") and len(words) == 2:
            model.tables.append(Table(number, words, ["1"]))
        elif keyword == ".exdc":
            model.dont_cares = Model()
            model = model.dont_cares
        elif keyword == ".end":
            model = None
        elif keyword not in (".model", ".blackbox") and not _IGNORED.fullmatch(keyword):
            raise lines.error(number, f"cannot read this {quoted(word)} line", word, _REMEDY)
    if model is not None or not models:
        raise lines.refusal("the file ends early, with no .end", "if it is whole, add a line .end")
    return models


def _statements(lines: Lines) -> Iterator[tuple[int, list[str]]]:
    """Yield the words of each line, joined to the next where it ends in a backslash."""
    first, words = 0, list[str]()
    for number, statement in lines.statements():
        first = first if words else number
        words += statement.removesuffix("\\").split()
        if statement[-1] != "\\":
            yield first, words
            words = []


def _add_row(lines: Lines, number: int, table: Table | None, words: list[str]) -> None:
    if table is None:
        raise lines.error(number, "expected a keyword, such as .model or .names")
    cube, value, width = "".join(words[:-1]), words[-1], len(table.signals) - 1
    if len(cube) != width or cube.strip("01-") or value not in ("0", "1"):
        remedy = f"write 0, 1 or - for each source ({width:,} here), a space, and then 0 or 1"
        problem = f"this row does not fit the .names on line {table.line}"
        raise lines.error(number, problem, remedy=remedy)
    if table.cubes and value != table.value:
        remedy = "list only the rows that give 1, or only those that give 0"
        raise lines.error(number, "the rows of one .names must all end alike", remedy=remedy)
    table.cubes.append(cube)
    table.value = value


def _latch(lines: Lines, number: int, words: list[str]) -> Latch:
    """Initial values 2 (any) and 3 (unknown, the default) start at 0."""
    initial = words.pop() if len(words) % 2 else "3"
    if len(words) not in (2, 4) or initial not in ("0", "1", "2", "3"):
        remedy = "write .latch INPUT OUTPUT 0, or .latch INPUT OUTPUT re CLOCK 0"
        raise lines.error(number, "cannot read this latch", remedy=remedy)
    edge, clock = words[2:] or ("", "")
    if edge not in ("", "re", "fe"):
        remedy = "only edge-triggered latches, re or fe, have one value for each pattern"
        raise lines.error(number, f"a latch of type {quoted(edge)} is not supported", edge, remedy)
    return Latch(number, words[0], words[1], edge, clock, initial == "1")


def _instance(lines: Lines, number: int, words: list[str]) -> Instance:
    pins = {port: signal for port, _, signal in (word.partition("=") for word in words[1:])}
    if not words or len(pins) < len(words) - 1 or not all(pins.values()):
        remedy = "write .subckt MODEL port=signal port=signal, with each port once"
        raise lines.error(number, "cannot read this instance", remedy=remedy)
    return Instance(number, words[0], pins)
