"""Reading expressions and tables: against a peer in the same run, and at ten times the size.

usage: python benchmarks/reading.py

Times are CPU seconds from the text or file to a circuit. The peers do less: sympy only parses, and
pandas only loads the cells.
"""

import gc
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import sympy

import mpcompile as mp
from mpcompile.api.sources import as_circuit


def timed(job, source):
    gc.collect()
    before = time.process_time()
    job(source)
    return time.process_time() - before


def joined(count, joint):
    return joint.join(f"x{i}" for i in range(count))


def chain(count):
    steps = (f"t{i + 1} = t{i} {'&|^'[i % 3]} x{i % 50}" for i in range(count))
    return "\n".join(steps)


def table(folder, rows):
    bits = np.random.default_rng(0).choice(["0", "1"], rows)
    mp.save(mp.TruthTable.from_bits("".join(bits)), path := Path(folder, f"{rows}.csv"))
    return path


def main():
    as_circuit("a xor b")
    with TemporaryDirectory() as folder:
        cases = [
            ("AND", partial(joined, joint=" & "), 5_000, 50_000),
            ("parity", lambda n: f"parity({joined(n, ', ')})", 1_000, 10_000),
            ("majority", lambda n: f"majority({joined(n, ', ')})", 1_001, 10_001),
            ("nested brackets", lambda n: joined(n, " ^ (") + ")" * (n - 1), 500, 5_000),
            ("chain of equations", chain, 10_000, 100_000),
            ("matches", lambda n: f'matches(x, "1{"(0|11)*1" * (n // 8)}")', 1_000, 10_000),
            ("random table, rows", partial(table, folder), 2**17, 2**20),
        ]
        print("| input | size | time | larger size | time | time per item, larger / smaller |")
        print("|---|--:|--:|--:|--:|--:|")
        for name, make, small, large in cases:
            a, b = (timed(as_circuit, make(size)) for size in (small, large))
            growth = b / a * small / large
            print(f"| {name} | {small:,} | {a:.2f} | {large:,} | {b:.2f} | {growth:.2f} |")

        print("\n| input | peer | its time | ours | ours / peer |\n|---|---|--:|--:|--:|")
        for name, source, peer, ours in [
            ("AND of 400", joined(400, " & "), sympy.parse_expr, as_circuit),
            ("table of 20 inputs", Path(folder, f"{2**20}.csv"), pd.read_csv, mp.load),
        ]:
            theirs, own = timed(peer, source), timed(ours, source)
            print(f"| {name} | {peer.__name__} | {theirs:.2f} | {own:.2f} | {own / theirs:.2f} |")


if __name__ == "__main__":
    main()
