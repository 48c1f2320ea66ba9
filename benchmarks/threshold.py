"""The `threshold` target's size, and its time against one pass of ABC's compress2rs.

usage: python benchmarks/threshold.py FILE_OR_FOLDER... [--peers CSV] [--effort N] [--latency]
       python benchmarks/threshold.py --four-inputs

The setting is `hold` timing, weights up to 255 and any fan-in. Neurons with one source are not
counted, since threABC counts no buffers or inverters. The peers' table has the columns `file` and
`threabc_gates`.
"""

import csv
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import mpcompile as mp
from mpcompile.api.sources import as_circuit
from mpcompile.synthesis.options import DEFAULT_EFFORT
from mpcompile.synthesis.scripts import COMPRESS
from mpcompile.synthesis.threshold.exact import fewest_neurons
from mpcompile.synthesis.threshold.limits import Limits

SUFFIXES = (".aig", ".bench", ".blif", ".pla")


def timed(job, *args, **options):
    before = time.perf_counter()
    return job(*args, **options), time.perf_counter() - before


def four_inputs():
    tables = np.arange(2**16)[:, None] >> np.arange(16) & 1 == 1
    care, limits = np.ones(16, bool), Limits(16, 255, strict=False)
    print(Counter(len(fewest_neurons(4, fires, care, limits).units) for fires in tables))


def table(files, peers, **options):
    print(
        "| circuit | neurons | threABC | share | depth | connections | weight | seconds | check |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|---|")
    shares, ours, theirs = [], 0, 0
    for file in files:
        circuit = as_circuit(file)
        net, seconds = timed(mp.compile, circuit, "threshold", "hold", max_fanin=None, **options)
        ours, theirs = ours + seconds, theirs + timed(COMPRESS, circuit)[1]
        neurons, beside = int((np.diff(net.starts) > 1).sum()), " | "
        if peer := peers.get(file.stem):
            shares.append(neurons / int(peer))
            beside = f"{peer} | {shares[-1]:.2f}"
        shape = f"{net.latency} | {len(net.sources)} | {np.abs(net.weights).max()}"
        check = net.checked.split()[0]
        print(
            f"| {file.stem} | {neurons} | {beside} | {shape} | {seconds:.1f} | {check} |",
            flush=True,
        )
    if shares:
        print(f"\nGeometric mean of the shares: {geometric_mean(shares):.3f}")
    print(f"Time: {ours:.0f} s, {ours / theirs:.0f} times the {theirs:.2f} s of compress2rs")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT)
    parser.add_argument("--latency", action="store_true", help="minimise the latency instead")
    parser.add_argument("--four-inputs", action="store_true", help="count neurons for all 65,536")
    args = parser.parse_args()
    if args.four_inputs:
        return four_inputs()
    files = [
        f for path in args.paths for f in (sorted(path.iterdir()) if path.is_dir() else [path])
    ]
    unique = {file.stem: file for file in reversed(files) if file.suffix in SUFFIXES}
    rows = csv.DictReader(args.peers.read_text().splitlines()) if args.peers else []
    peers = {Path(row["file"]).stem: row["threabc_gates"] for row in rows}
    mp.compile("parity(a, b, c, d, e, f, g)", "threshold", effort=0)  # load the compiled kernel
    goal = "latency" if args.latency else "neurons"
    return table(reversed(unique.values()), peers, effort=args.effort, minimize=goal)


if __name__ == "__main__":
    main()
