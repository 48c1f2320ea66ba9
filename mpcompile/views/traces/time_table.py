"""A trace as a table with a row for each step."""

from collections.abc import Iterator, Sequence
from itertools import product

from mpcompile.model.arrays import Bits
from mpcompile.model.names import fresh_name
from mpcompile.model.network import Network
from mpcompile.simulation.trace import Trace
from mpcompile.views.grid import grid, grid_chunks
from mpcompile.views.traces.signals import Neurons, Signals, answered, signals

MAX_TABLE_VALUES, MAX_CSV_VALUES = 2 * 10**7, 10**9
MAX_QUOTED = 6  # ports whose values an answer spells out


def time_table(
    trace: Trace, form: str = ".txt", neurons: Neurons = None, steps: int | None = None
) -> str:
    """Return a table to read, with each answer marked; `steps` keeps to the start of stream 0."""
    if steps is not None and trace.streams:
        trace = trace.stream(0, steps)
    shown = signals(trace, neurons, MAX_TABLE_VALUES, "a time table")
    bar = ["|"] if form == ".txt" else []
    groups = [group for group in (shown.inputs, shown.hidden, shown.outputs) if group]
    header = [
        "step",
        "pattern",
        *(cell for group in groups for cell in bar + group),
        *bar,
        "answer",
    ]
    tables = [list(_rows(trace.network, shown, values, groups, bar)) for values in shown.values]
    if len(tables) == 1:
        return grid(header, tables[0], form)
    rows = [[stream, *row] for stream, table in enumerate(tables) for row in table]
    return grid(["stream", *header], rows, form)


def _rows(
    net: Network, shown: Signals, values: Bits, groups: list[list[str]], bar: list[str]
) -> Iterator[list[object]]:
    answers = answered(net, values[:, : len(net.inputs)])
    patterns = {step: pattern for pattern, step in answers.items()}
    rows = values.tolist()
    for step, bits in enumerate(rows):
        row: list[object] = [step, step // net.period if step // net.period in answers else ""]
        for group in groups:
            row += bar + bits[: len(group)]
            bits = bits[len(group) :]
        row += bar
        if (pattern := patterns.get(step)) is not None:
            question = _quoted(net.inputs, rows[pattern * net.period])
            answer = _quoted(net.outputs, rows[step][-len(net.outputs) :])
            spelt = len(net.inputs) + len(net.outputs) <= MAX_QUOTED
            row.append(f"to pattern {pattern}" + (f":{question} ->{answer}" if spelt else ""))
        yield row


def _quoted(names: Sequence[str], bits: list[int]) -> str:
    return "".join(f" {name}={bit}" for name, bit in zip(names, bits, strict=False))


def csv_chunks(trace: Trace, neurons: Neurons = None) -> Iterator[str]:
    """Return a table for a spreadsheet: the step, and then nothing but 0 and 1."""
    shown = signals(trace, neurons, MAX_CSV_VALUES, "a CSV file")
    axes = {"stream": trace.streams} if trace.streams != 1 else {}
    axes["step"] = trace.steps
    chunks = grid_chunks(shown.names, shown.values.reshape(-1, len(shown.names)), ".csv")
    yield "".join(f"{fresh_name(axis, shown.names)}," for axis in axes) + next(chunks)
    places = map("".join, product(*([f"{i}," for i in range(size)] for size in axes.values())))
    for chunk in chunks:
        yield "".join(next(places) + line for line in chunk.splitlines(keepends=True))
