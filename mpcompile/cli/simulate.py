"""Run a network step by step, and print what every neuron does.

Give each input one value per pattern. Each pattern is held for the network's period, and its
answer is marked where it reaches the outputs. After the last pattern the inputs are 0.
With no values, a small network without memory is run on every pattern.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import numpy as np

from mpcompile.api.saving import check_suffix, render
from mpcompile.api.sources import Logic
from mpcompile.cli.compile_options import (
    add_compile_options,
    compile_options,
    network_for,
    status_line,
)
from mpcompile.cli.destinations import add_destinations, check_destination, write_files
from mpcompile.cli.source import add_source_options, read_argument
from mpcompile.cli.stimulus import file_values, typed_values
from mpcompile.errors import Error
from mpcompile.model.arrays import Bits
from mpcompile.model.network import Network
from mpcompile.model.table import all_patterns
from mpcompile.simulation.networks import check_steps, held
from mpcompile.simulation.trace import Trace
from mpcompile.views.traces.signals import MAX_SHOWN_NEURONS, Neurons, answered, signals
from mpcompile.views.traces.time_table import MAX_TABLE_VALUES, time_table

EXAMPLES = """\
examples:
  mpcompile simulate "x1 xor x2" x1=0110 x2=0011
  mpcompile simulate "q = (s or q[t-1]) and not r" s=1000 r=0010 -o latch.png
  mpcompile simulate network.mpn x=110100 --steps --length 10
  mpcompile simulate adder.v a=5,200 b=3,0xff          a number per pattern, for a bus
  mpcompile simulate adder.v --stimulus cases.csv --show carry1,carry2 -o run.vcd
"""
MAX_LISTED_INPUTS = 6  # with no values given, every pattern of so many is run
FREE_RUN_PATTERNS = 16  # for a network with memory and no inputs


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a network, or an expression or file to compile")
    add("values", metavar="NAME=BITS", nargs="*", default=[], help="an input's values, in order")
    add("--stimulus", metavar="FILE", type=Path, help="take the values from a table's rows")
    add("--steps", action="store_true", help="the values are one per step, not per pattern")
    add("--length", metavar="N", type=int, help="run for N steps (default: to the last answer)")
    add(
        "--show",
        metavar="NAMES",
        help=f"hidden neurons to show, or all (default: all, if at most {MAX_SHOWN_NEURONS})",
    )
    add_destinations(parser, ".txt .md .tex .csv .vcd, or a spike raster as .svg .png .pdf")
    add_compile_options(parser)
    add_source_options(parser)


def run(args: Namespace) -> int:
    for path in args.files:
        check_suffix("Trace", path)
        check_destination(path, filter(None, [args.source, args.stimulus]))
    logic = read_argument(args.source, args).logic
    values = _values(logic, args)
    net = network_for(logic, compile_options(args))
    trace = Trace(net, _stimulus(net, values, args))
    shown = args.show if args.show in (None, "all") else [*map(str.strip, args.show.split(","))]

    contents = {path: render(trace, path, neurons=shown) for path in args.files}
    print(status_line(net), file=sys.stderr)
    if args.json:
        print(json.dumps(_record(trace, shown)))
    elif not args.files:
        print(time_table(trace, neurons=shown), end="")
    write_files(contents)
    return 0


def _values(logic: Logic, args: Namespace) -> Bits:
    inputs = logic.inputs
    if args.stimulus and args.values:
        raise Error("give the values as NAME=BITS or with --stimulus, not both")
    if args.stimulus:
        return file_values(inputs, args.stimulus)
    if args.values or len(inputs) > MAX_LISTED_INPUTS or (inputs and logic.has_memory):
        return typed_values(inputs, args.values)
    return (
        np.zeros((FREE_RUN_PATTERNS, 0), np.uint8)
        if logic.has_memory
        else all_patterns(len(inputs))
    )


def _stimulus(net: Network, values: Bits, args: Namespace) -> Bits:
    stimulus = values if args.steps else held(net, values[None])[0]
    if args.length is None:
        return stimulus
    if args.length < 1:
        raise Error(f"--length must be 1 or more, not {args.length}")
    check_steps(net, args.length)
    return np.pad(stimulus[: args.length], [(0, max(0, args.length - len(stimulus))), (0, 0)])


def _record(trace: Trace, neurons: Neurons) -> dict[str, Any]:
    net, shown = trace.network, signals(trace, neurons, MAX_TABLE_VALUES, "JSON")
    stimulus, columns = trace.stimulus, iter(shown.values[0].T.tolist())
    groups = {"inputs": net.inputs, "neurons": shown.hidden, "outputs": net.outputs}
    return {
        "latency": net.latency,
        "period": net.period,
        "steps": trace.steps,
        **{group: {name: next(columns) for name in names} for group, names in groups.items()},
        "answers": [
            {
                "pattern": pattern,
                "step": step,
                "inputs": dict(zip(net.inputs, stimulus[step - net.latency].tolist(), strict=True)),
                "outputs": dict(zip(net.outputs, trace.outputs[step].tolist(), strict=True)),
            }
            for pattern, step in answered(net, stimulus).items()
        ],
    }
