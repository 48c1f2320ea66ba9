"""The .mpn network file, which people read and write: one neuron a line."""

import json
import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache, partial

import numpy as np

from mpcompile.errors import Error
from mpcompile.formats.lines import Lines, quoted
from mpcompile.model.collector import collector_paused
from mpcompile.model.network import BIAS, Network
from mpcompile.model.numbers import Exact, decimal_text, exact
from mpcompile.model.wiring import Neuron, wire

_WORD = re.compile(r"[^\W\d]\w*+")
_NAME = (
    rf'(?:{_WORD.pattern}(?:\[[0-9]++\])*+|"(?:[^"\\\x00-\x1f]|\\["\\/]|\\u[0-9a-fA-F]{{4}})*+")'
)
_NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
_END = re.compile(r"\s*+(?:#.*)?$")
_HEAD = re.compile(rf"\s*+(?:((?i:inputs|outputs|initial|latency|period))\s*+:|({_NAME})\s*+=)")
_ITEM = re.compile(rf"[\s,]*+({_NAME})(?:\s*+=\s*+({_NAME}))?+,?")
_STEPS = re.compile(r"\s*+([0-9]{1,18})")
_TERM = re.compile(
    rf"\s*+(\+?+\s*+[-−]?+)\s*+(?:({_NUMBER})\s*+([*·×]\s*+(?={_NAME}))?+)?+({_NAME})?"
)
_THRESHOLD = re.compile(rf"\s*+(?:>=|≥)\s*+([-−+]?+)\s*+({_NUMBER})")
_NO_TERMS = re.compile(r"\s*+0(?=\s*+[>≥])")
_OTHER_COMPARISON = re.compile(r"[<≤]|>(?!=)")
_AT_LEAST = "for whole weights, a + b > 1 is a + b >= 2, and a + b <= 1 is -a - b >= -1"
_FORM = "a neuron is written as in: y = 2*a - 0.5*b + 1 >= 2"


def write_mpn(net: Network) -> Iterator[str]:
    names = list(map(_written, net.names))
    number = cache(partial(decimal_text, places=net.places))

    @cache
    def factor(weight: int) -> str:
        size = number(abs(weight))
        return (" - " if weight < 0 else " + ") + ("" if size == "1" else f"{size}*")

    yield " ".join(["inputs:", *names[1 : net.first_neuron]]) + "\n"
    for name, (sources, weights, threshold) in zip(
        names[net.first_neuron :], net.rows(), strict=True
    ):
        terms = "".join(
            f" {'-' if w < 0 else '+'} {number(abs(w))}" if s == BIAS else factor(w) + names[s]
            for s, w in zip(sources, weights, strict=True)
        )
        # A bare 0 is no connection at all, so a lone bias of weight 0 keeps its sign.
        sign = "-" if terms.startswith(" -") else "+" if terms == " + 0" else ""
        yield f"{name} = {sign}{terms[3:] or 0} >= {number(threshold)}\n"
    ports = zip(map(_written, net.outputs), (names[n] for n in net.output_nodes), strict=True)
    yield f"outputs: {' '.join(n if port == n else f'{port}={n}' for port, n in ports)}\n"
    if net.initial.any():
        firing = np.flatnonzero(net.initial) + net.first_neuron
        yield f"initial: {' '.join(names[node] for node in firing)}\n"
    for key, implied in net.implied_timing.items():
        if getattr(net, key) != implied:
            yield f"{key}: {getattr(net, key)}\n"


def _written(name: str) -> str:
    return name if _WORD.fullmatch(name) else json.dumps(name, ensure_ascii=False)


def _read(name: str) -> str:
    return json.loads(name) if "\\" in name else name.strip('"')


@collector_paused()
def read_mpn(text: str, origin: str) -> Network:
    lines = Lines(text, origin)
    inputs: dict[str, None] = {}
    sums: dict[str, tuple[int, re.Match[str]]] = {}
    lists: list[tuple[int, str, re.Match[str]]] = []
    timing: dict[str, int] = {}

    def new(name: str, number: int) -> str:
        if name in inputs or name in sums:
            raise lines.error(number, f"{quoted(name)} is defined twice", name, "rename one")
        return name

    for number, line in lines:
        if not (head := _HEAD.match(line)):
            _check_end(lines, number, line, 0, f"{_FORM}; other lines start inputs: or outputs:")
        elif head[2]:
            sums[new(_read(head[2]), number)] = number, head
        elif (key := head[1].lower()) in ("latency", "period"):
            if key in timing or not (steps := _STEPS.match(line, head.end())):
                raise lines.error(number, f"give the {key} once, as a whole number of steps")
            _check_end(lines, number, line, steps.end(), f"the {key} is a whole number of steps")
            timing[key] = int(steps[1])
        else:
            for item in _items(lines, number, head):
                if key == "inputs":
                    inputs[new(_read(item[1]), number)] = None
                else:
                    lists.append((number, key, item))

    outputs, initial = dict[str, str](), set[str]()
    for number, key, item in lists:
        name, carrier = _read(item[1]), _read(item[2] or item[1])
        if carrier not in sums:
            remedy = f"add a relay: y = {_written(carrier)} >= 1" if carrier in inputs else ""
            raise lines.error(number, f"{quoted(carrier)} is no neuron", carrier, remedy)
        if key == "initial":
            initial.add(carrier)
        elif name in outputs:
            raise lines.error(number, f"the output {quoted(name)} is listed twice", name)
        else:
            outputs[name] = carrier
    if not outputs:
        raise lines.refusal("no outputs are named", "add a line such as: outputs: y")
    known = inputs.keys() | sums.keys()
    neurons = [
        Neuron(name, *_sum(lines, number, head, known), name in initial)
        for name, (number, head) in sums.items()
    ]
    try:
        return wire(list(inputs), neurons, outputs, **timing)
    except Error as error:
        raise type(error)(f"{origin}: {error}") from None


def _items(lines: Lines, number: int, head: re.Match[str]) -> Iterator[re.Match[str]]:
    """Yield the names on a line that starts `inputs:`, `outputs:` or `initial:`."""
    place, may_rename = head.end(), head[1].lower() == "outputs"
    while (item := _ITEM.match(head.string, place)) and (may_rename or not item[2]):
        yield item
        place = item.end()
    remedy = 'list names with spaces between, and quote one that is no plain word: a b "22"'
    _check_end(lines, number, head.string, place, remedy)


def _sum(
    lines: Lines, number: int, head: re.Match[str], known: Container[str]
) -> tuple[list[tuple[str | None, Exact]], Exact]:
    """Return the terms and the threshold of the neuron that `head` names."""
    terms: list[tuple[str | None, Exact]] = []
    line = head.string
    empty = _NO_TERMS.match(line, head.end())
    place = (empty or head).end()
    while (term := _TERM.match(line, place)) and (term[2] or term[4]) and (term[1] or not terms):
        sign, size, times, name = term.groups()
        source = name and _read(name)
        if name and source not in known:
            remedy = "check its spelling, or add it to the line that starts inputs:"
            problem = f"{quoted(source)} is no input or neuron"
            raise lines.error(number, problem, slice(*term.span(4)), remedy)
        if size and not times and (tail := _WORD.search(size)) and tail[0] in known:
            problem = f"{quoted(size)} may be one number, or a weight on {tail[0]}"
            raise lines.error(number, problem, size, "put * after a weight")
        terms.append((source, _signed(sign, size, "a weight")))
        place = term.end()
    if not (terms or empty) or not (threshold := _THRESHOLD.match(line, place)):
        place += len(line[place:]) - len(line[place:].lstrip())
        remedy = _AT_LEAST if _OTHER_COMPARISON.match(line, place) else _FORM
        raise lines.error(number, "expected a term, or >= and a number", slice(place, None), remedy)
    _check_end(lines, number, line, threshold.end(), _FORM)
    return terms, _signed(threshold[1], threshold[2], "a threshold")


@lru_cache(4096)
def _signed(sign: str, size: str | None, what: str) -> Exact:
    return exact(size or 1, what) * (-1 if sign.endswith(("-", "−")) else 1)


def _check_end(lines: Lines, number: int, line: str, place: int, remedy: str) -> None:
    if place < len(line) and not _END.match(line, place):
        start = len(line) - len(line[place:].lstrip())
        raise lines.error(number, "cannot read this", slice(start, None), remedy)
