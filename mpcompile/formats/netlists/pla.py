"""Espresso's PLA format, for binary inputs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from mpcompile.errors import LimitError
from mpcompile.formats.lines import Lines, quoted
from mpcompile.formats.netlists.covers import cover, meeting
from mpcompile.formats.netlists.signals import MAX_PORTS
from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.circuit import TRUE, Circuit
from mpcompile.model.names import counted

# A type names the sets that its rows list: f is on, d is don't-care and r is off.
_TYPES = ("f", "fd", "fr", "fdr", "r", "dr")
_SETS = {"1": "f", "-": "d", "0": "r", "~": ""}
_SPELLINGS = str.maketrans("42xX3", "1---~", " \t\xa0|")
_KEYWORDS = (".i", ".o", ".p", ".ilb", ".ob", ".type", ".model")


@dataclass
class _Pla:
    keywords: dict[str, tuple[int, list[str]]] = field(default_factory=dict)  # line, arguments
    counts: dict[str, int] = field(default_factory=dict)
    rows: list[tuple[int, str, str]] = field(default_factory=list)  # line, inputs, outputs


def read_pla(lines: Lines) -> Circuit:
    pla = _parse(lines)
    number, words = pla.keywords.get(".type", (0, ["fd"]))
    if (kind := "".join(words).lower()) not in _TYPES:
        raise lines.error(number, f"the types are {', '.join(_TYPES)}", kind)
    inputs, outputs = _names(lines, pla, ".ilb", ".i", "x"), _names(lines, pla, ".ob", ".o", "z")
    builder = CircuitBuilder()
    sources = [builder.input(name) for name in inputs]
    values, dont_cares = {}, {}
    for column, name in enumerate(outputs):
        sets: dict[str, list[str]] = {letter: [] for letter in kind}
        for _, cube, marks in pla.rows:
            if (cubes := sets.get(_SETS[marks[column]])) is not None:
                cubes.append(cube)
        if "r" in kind and (pair := meeting(sets.get("f", []), sets["r"])):
            first, second = sorted(
                next(row[0] for row in pla.rows if (row[1], row[2][column]) == wanted)
                for wanted in zip(pair, "10", strict=True)
            )
            problem = f"this row and line {first} make {quoted(name)} both 0 and 1 for one pattern"
            raise lines.error(second, problem, remedy="correct or remove one of them")
        on, free, off = (cover(builder, sources, sets.get(letter, [])) for letter in "fdr")
        if "f" not in kind:
            on = builder.or_(off, free) ^ 1
        elif "r" in kind:
            free = TRUE
        values[name], dont_cares[name] = on, free and builder.all_([free, on ^ 1, off ^ 1])
    return builder.build(values, dont_cares)


def _parse(lines: Lines) -> _Pla:
    pla, statements = _Pla(), lines.statements()
    for number, statement in statements:
        if statement[0] != ".":
            pla.rows.append(_row(lines, pla, number, statement, statements))
            continue
        word, *arguments = statement.split()
        if (keyword := word.lower()) in (".e", ".end"):
            for number, _ in statements:
                raise lines.error(
                    number, f"this comes after {word}", remedy=f"move {word} below it"
                )
        elif keyword not in _KEYWORDS:
            remedy = "the keywords are .i .o .p .ilb .ob .type and .e"
            raise lines.error(number, f"{quoted(word)} is not supported", word, remedy)
        elif keyword in pla.keywords:
            raise lines.error(number, f"{keyword} was given on line {pla.keywords[keyword][0]}")
        elif keyword in (".i", ".o", ".p"):
            if not re.fullmatch("[0-9]{1,30}", " ".join(arguments)):
                raise lines.error(number, f"{keyword} takes one whole number")
            pla.counts[keyword] = count = int(arguments[0])
            if keyword != ".p" and count > MAX_PORTS:
                problem = f"promises {count:,} ports; the limit is {MAX_PORTS:,}"
                raise LimitError(f"{lines.origin} {problem}")
        pla.keywords[keyword] = number, arguments
    if ".i" not in pla.counts or not pla.counts.get(".o"):
        raise lines.refusal("a PLA starts with its numbers of inputs and outputs: .i 3 and .o 1")
    if pla.counts.get(".p", found := len(pla.rows)) != found:
        problem = f"{counted(pla.counts['.p'], 'row')} promised, {found:,} found"
        remedy = "the file may end early; if it is whole, correct or remove this line"
        raise lines.error(pla.keywords[".p"][0], problem, remedy=remedy)
    if not pla.rows and not pla.keywords.keys() & {".p", ".e", ".end"}:
        raise lines.refusal("the file ends early, before its first row")
    return pla


def _row(
    lines: Lines, pla: _Pla, number: int, statement: str, rest: Iterator[tuple[int, str]]
) -> tuple[int, str, str]:
    """Read one row, which may go on over further lines."""
    if ".i" not in pla.counts or ".o" not in pla.counts:
        raise lines.error(number, "expected .i and .o, the numbers of inputs and outputs")
    inputs, outputs = pla.counts[".i"], pla.counts[".o"]
    marks, words = statement.translate(_SPELLINGS), statement.split()
    misaligned = len(words) == 2 and len(marks) == inputs + outputs and len(words[1]) != outputs
    while len(marks) < inputs + outputs and (more := next(rest, (0, "."))[1])[0] != ".":
        marks += more.translate(_SPELLINGS)
    cube, values = marks[:inputs], marks[inputs:]
    if len(marks) != inputs + outputs or cube.strip("01-") or values.strip("01-~") or misaligned:
        remedy = (
            f"write 0, 1 or - for each of {counted(inputs, 'input')}, "
            f"then 0, 1, - or ~ for each of {counted(outputs, 'output')}"
        )
        raise lines.error(number, "this row does not fit .i and .o", remedy=remedy)
    return number, cube, values


def _names(lines: Lines, pla: _Pla, keyword: str, count: str, letter: str) -> list[str]:
    if keyword not in pla.keywords:
        return [f"{letter}{i}" for i in range(pla.counts[count])]
    number, names = pla.keywords[keyword]
    if len(names) != pla.counts[count]:
        problem = f"{count} promises {counted(pla.counts[count], 'name')}, not {len(names):,}"
        raise lines.error(number, problem)
    for name, times in Counter(names).items():
        if times > 1:
            raise lines.error(number, f"{quoted(name)} is listed twice", name, "rename one")
    return names
