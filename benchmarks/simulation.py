"""Time simulation against plain peers, on the circuits in a folder. Needs Linux and gcc.

    python benchmarks/simulation.py FOLDER [NAME ...]

Every figure is the peer's time over ours, after both gave the same result. Times are CPU
time on one core, except in the row that compares two cores with one.
"""

import os
import pickle
import subprocess
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import numpy as np
from simulation_peers import numpy_loop, scipy_stepper, straight_line_c

import mpcompile as mp
from mpcompile.lowering.networks import settled
from mpcompile.simulation.packing import random_words

DEFAULT_NAMES = ["c6288", "sin", "c3540", "c1908", "bar", "s5378"]
CPUS = sorted(os.sched_getaffinity(0))
FIRST_CALL = """
import pickle, sys, time, numpy
net = pickle.load(open(sys.argv[1], "rb"))
patterns = numpy.random.default_rng(0).integers(0, 2, (int(sys.argv[2]), len(net.inputs)), "u1")
start = time.process_time()
from mpcompile import evaluate
imported = time.process_time()
evaluate(net, patterns)
print(imported - start, time.process_time() - imported)
"""


def race(*jobs, rounds, clock=time.process_time):
    """Return the best seconds of each job. They take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = clock()
            job()
            best[index] = min(best[index], clock() - start)
    return best


def random_bits(*shape):
    return np.random.default_rng(0).integers(0, 2, shape, np.uint8)


def packed_against_c(net):
    words = random_words(len(net.inputs), 2**14)
    result = np.empty((len(net.outputs), 2**14), np.uint64)
    with TemporaryDirectory() as folder:
        run = straight_line_c(settled(net), folder)
    run(words, result)
    assert np.array_equal(mp.evaluate_packed(net, words), result)
    theirs, ours = race(
        lambda: run(words, result), lambda: mp.evaluate_packed(net, words), rounds=25
    )
    yield "evaluate_packed, 2^20 patterns, against C", theirs / ours


def two_cores(net):
    words = random_words(len(net.inputs), 2**24 // (len(net.inputs) + len(net.outputs)))

    def on(cpus):
        os.sched_setaffinity(0, CPUS[:cpus])
        mp.evaluate_packed(net, words)

    two, one = race(lambda: on(2), lambda: on(1), rounds=15, clock=time.perf_counter)
    yield "evaluate_packed, two cores against one", one / two


def threshold_against_gates(net, other):
    words = random_words(len(net.inputs), 2**14)
    assert np.array_equal(mp.evaluate_packed(net, words), mp.evaluate_packed(other, words))
    gates, ours = race(*(lambda n=n: mp.evaluate_packed(n, words) for n in (net, other)), rounds=25)
    yield "evaluate_packed, threshold against gates", gates / ours


def simulate_against_scipy(net, streams, steps):
    """SciPy's loop costs the same at every step, so it is timed on the first few."""
    net, stimulus = net.replace(), random_bits(streams, steps, len(net.inputs))
    few = 2000 if streams == 1 else 30
    sample = stimulus[0, :few] if streams == 1 else np.moveaxis(stimulus[:, :few], 0, -1).copy()
    (first,) = race(lambda: mp.simulate(net, stimulus), rounds=1)
    step = scipy_stepper(net)
    expected = np.moveaxis(step(sample).reshape(few, -1, streams), -1, 0)
    assert np.array_equal(mp.simulate(net, stimulus).outputs[:, :few], expected)
    theirs, warm = race(lambda: step(sample), lambda: mp.simulate(net, stimulus), rounds=3)
    what = (
        f"simulate{' with feedback' * net.has_memory}, {streams} x {steps:,} steps, against SciPy"
    )
    yield f"{what}, first call", theirs * steps / few / first
    yield f"{what}, warm", theirs * steps / few / warm


def first_evaluate(net, counts):
    with TemporaryDirectory() as folder:
        (saved := Path(folder) / "network").write_bytes(pickle.dumps(net))
        for count in counts:
            command = [sys.executable, "-c", FIRST_CALL, saved, str(count)]
            loading, ours = map(float, subprocess.check_output(command).split())
            patterns = random_bits(count, len(net.inputs))
            (theirs,) = race(lambda p=patterns: numpy_loop(settled(net), p), rounds=1)
            what = f"first evaluate, {count:,} patterns, against NumPy"
            yield what, theirs / ours
            yield f"{what} plus our import", (theirs + loading) / ours


def figures(path, thorough, kept):
    net = mp.compile(path, effort=0)
    if net.has_memory:
        yield from simulate_against_scipy(net, 1, 10**6)
        yield from simulate_against_scipy(net, 512, 10**4)
        return
    yield from packed_against_c(net)
    yield from simulate_against_scipy(net, 1, 10**6)
    if len(CPUS) > 1:
        yield from two_cores(net)
    if thorough:
        yield from first_evaluate(net, [10, 10**3, 10**5, 10**7])
    if kept and (saved := kept / f"{path.stem}.json").exists():
        yield from threshold_against_gates(net, mp.load(saved))
    elif thorough:
        other = mp.compile(path, "threshold", "hold", max_fanin=None, effort=1)
        yield from threshold_against_gates(net, other)


def main():
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="searched for NAME.bench and NAME.aig")
    parser.add_argument("names", nargs="*", default=DEFAULT_NAMES)
    parser.add_argument("--all", action="store_true", help="run the slow rows on every circuit")
    parser.add_argument("--threshold", type=Path, help="a folder of threshold networks, NAME.json")
    args = parser.parse_args()
    paths = {p.stem: p for kind in ("aig", "bench") for p in args.folder.rglob(f"*.{kind}")}
    if missing := [name for name in args.names if name not in paths]:
        parser.error(f"{args.folder} holds no circuit named {', '.join(missing)}")
    os.sched_setaffinity(0, CPUS[:1])
    rows = {}
    for index, name in enumerate(args.names):
        for what, ratio in figures(paths[name], args.all or index == 0, args.threshold):
            print(f"{name:<10} {ratio:9.2f}x  {what}", flush=True)
            rows.setdefault(what, []).append(ratio)
    print("\ngeometric means")
    for what, ratios in rows.items():
        print(f"{len(ratios):<10} {geometric_mean(ratios):9.2f}x  {what}")


if __name__ == "__main__":
    main()
