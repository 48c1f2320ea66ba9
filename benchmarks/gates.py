"""The `gates` target against one pass of ABC's compress2rs, run in the same process.

usage: python benchmarks/gates.py FOLDER... [--max-gates N] [--effort N]

Nodes are the neurons of a `hold` network that join two signals; ABC counts no inverters either.
Times are CPU seconds, ABC's included, and ours is the whole compile with its check.
"""

import os
from argparse import ArgumentParser
from pathlib import Path
from statistics import geometric_mean

import mpcompile as mp
from mpcompile.api.sources import as_circuit
from mpcompile.model.network import BIAS
from mpcompile.synthesis.options import DEFAULT_EFFORT
from mpcompile.synthesis.scripts import COMPRESS

SUFFIXES = (".aig", ".bench", ".blif", ".pla")


def timed(job, *args, **options):
    before = sum(os.times()[:4])
    return job(*args, **options), max(0.01, sum(os.times()[:4]) - before)


def nodes(net):
    return sum(len(sources) == 2 and BIAS not in sources for sources, _, _ in net.rows())


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--max-gates", type=int, default=2_500)
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT)
    args = parser.parse_args()
    files = sorted(p for folder in args.folders for p in folder.rglob("*") if p.suffix in SUFFIXES)
    print("| circuit | gates | compress2rs | ours | share | its time | ours | ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    shares, ratios = [], []
    for file in {file.with_suffix(""): file for file in files}.values():  # one format of each
        circuit = as_circuit(file)
        if circuit.has_memory or len(circuit.gates) > args.max_gates:
            continue
        # ABC gets no don't-cares, and should not be charged for the gates that describe them.
        peer, peer_time = timed(COMPRESS, circuit.replace(dont_cares=None))
        net, time = timed(mp.compile, circuit, timing="hold", effort=args.effort)
        shares.append(nodes(net) / len(peer.gates))
        ratios.append(time / peer_time)
        sizes = f"{len(circuit.gates)} | {len(peer.gates)} | {nodes(net)} | {shares[-1]:.2f}"
        times = f"{peer_time:.2f} | {time:.2f} | {ratios[-1]:.1f}"
        print(f"| {file.stem} | {sizes} | {times} |", flush=True)
    share, ratio = geometric_mean(shares), geometric_mean(ratios)
    print(f"| geometric mean | | | | {share:.3f} | | | {ratio:.1f} |")


if __name__ == "__main__":
    main()
