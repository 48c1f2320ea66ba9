"""A trace as a value change dump (IEEE 1364), at one millisecond a step."""

import re
from collections.abc import Iterator

import numpy as np

from mpcompile.model.names import fresh_name
from mpcompile.simulation.trace import Trace
from mpcompile.views.traces.signals import Neurons, signals

MAX_VALUES = 10**9
STEPS_A_CHUNK = 4096


def vcd_chunks(trace: Trace, neurons: Neurons = None) -> Iterator[str]:
    shown = signals(trace, neurons, MAX_VALUES, "a VCD file")
    references = _references(shown.names)
    codes = [_code(index) for index in range(trace.streams * len(references))]
    yield "$version mpcompile $end\n$timescale 1 ms $end\n"
    for stream in range(trace.streams):
        yield f"$scope module {'network' if trace.streams == 1 else f'stream{stream}'} $end\n"
        for index, reference in enumerate(references, stream * len(references)):
            yield f"$var wire 1 {codes[index]} {reference} $end\n"
        yield "$upscope $end\n"
    yield "$enddefinitions $end\n"

    values = shown.values.swapaxes(0, 1).reshape(trace.steps, len(codes))
    lines = np.array([[f"{bit}{code}\n" for code in codes] for bit in "01"], object)
    for first in values[:1]:
        yield "".join(["#0\n$dumpvars\n", *lines[first, np.arange(len(codes))], "$end\n"])
    for start in range(1, trace.steps, STEPS_A_CHUNK):
        block = values[start - 1 : start + STEPS_A_CHUNK]
        rows, columns = np.nonzero(block[1:] != block[:-1])
        changes = lines[block[rows + 1, columns], columns]
        times, firsts = np.unique(rows + start, return_index=True)
        yield "".join(
            np.insert(changes, firsts, [f"#{time}\n" for time in times.tolist()]).tolist()
        )
    yield f"#{trace.steps}\n"


def _code(index: int) -> str:
    """Count in letters, so that no code can be taken for a keyword or a time."""
    return str(index).translate(str.maketrans("0123456789", "abcdefghij"))


def _references(names: list[str]) -> list[str]:
    """A VCD name is printable ASCII without spaces, and escaped unless it is a plain word."""
    taken, references = set(names), []
    for name in names:
        word = name.replace(" ", "_").encode("ascii", "backslashreplace").decode()
        if word != name:
            taken.add(word := fresh_name(word, taken))
        references.append(word if re.fullmatch(r"[A-Za-z_]\w*", word) else f"\\{word}")
    return references
