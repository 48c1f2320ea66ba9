"""Proving each circuit equal to its compiled network, against ABC's `cec` on the same pair.

usage: python benchmarks/proof.py FOLDER [--effort N] [--target T]

Both run as whole processes, and times are CPU seconds, the least of three. The allowance is twice
the time of `cec` plus our start-up, which is a verify of two-input files. Then one output is
flipped on one pattern in 2^30 (fewer where there are fewer inputs), which verify must find.
"""

import random
import resource
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import mpcompile as mp
from mpcompile.api.sources import as_circuit
from mpcompile.formats.abc import run_abc
from mpcompile.model.builder import CircuitBuilder

SUFFIXES = (".aig", ".bench", ".blif")
RARITY = 30


def cpu():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(job, *args, repeats=3):
    times = []
    for _ in range(repeats):
        before, result = cpu(), job(*args)
        times.append(cpu() - before)
    return result, min(times)


def verify(*files):
    command = [sys.executable, "-m", "mpcompile", "verify", *files]
    return subprocess.run(command, capture_output=True).returncode


def with_rare_fault(circuit, generator):
    """Return the faulty circuit, and the values of the inputs on which it is wrong."""
    builder = CircuitBuilder()
    inputs = {name: builder.input(name) for name in circuit.inputs}
    table = builder.include(circuit, list(inputs.values()))
    outputs = dict(zip(circuit.outputs, (table[x] for x in circuit.output_literals), strict=True))
    chosen = generator.sample(circuit.inputs, min(RARITY, len(inputs)))
    trigger = {name: generator.getrandbits(1) for name in chosen}
    rare = builder.all_(inputs[name] ^ 1 ^ bit for name, bit in trigger.items())
    victim = generator.choice(circuit.outputs)
    return builder.build(outputs | {victim: builder.xor(outputs[victim], rare)}), trigger


def main(scratch):
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--effort", type=int, default=1)
    parser.add_argument("--target", default="gates")
    args = parser.parse_args()
    saved, tiny = scratch / "network.json", scratch / "tiny.bench"
    tiny.write_text("INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = AND(a, b)\n")
    mp.save(mp.compile(tiny), saved)
    _, start_up = timed(verify, tiny, saved)
    print(f"start-up: {start_up:.2f} s\n")
    print("| circuit | neurons | cec | verify | proved | share of allowance | fault found | in |")
    print("|---|--:|--:|--:|---|--:|---|--:|")
    files = sorted(path for path in args.folder.iterdir() if path.suffix in SUFFIXES)
    for file in {file.stem: file for file in files}.values():
        circuit = as_circuit(file)
        net = mp.compile(circuit, args.target, effort=args.effort)
        mp.save(net, saved)
        _, peer = timed(run_abc, "cec -n a.aig b.aig", {"a.aig": circuit, "b.aig": as_circuit(net)})
        code, ours = timed(verify, file, saved)
        faulty, trigger = with_rare_fault(circuit, random.Random(0))
        verdict, search = timed(mp.verify, faulty, net, repeats=1)
        found = trigger.items() <= (verdict.counterexample or {}).items()
        print(
            f"| {file.stem} | {net.neuron_count:,} | {peer:.2f} | {ours:.2f} | {code == 0} "
            f"| {ours / (2 * peer + start_up):.2f} | {found} | {search:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
