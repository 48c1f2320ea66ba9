"""Time every feature, through the command line and through Python, at three sizes.

usage: python benchmarks/features.py [WORD...]      only the features whose names hold a WORD

Each cell is one new process: seconds, and its peak memory in MB. The command line's time is the
whole process; Python's is the first call alone, with whatever it imports. Growth is the CPU time
that ten times the size adds to the small run, over what the large size adds (or 0.15 s, which is
noise): 10 is linear, and more than 20 is marked.
"""

import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

SMALL, NOISE, TOO_FAST = 4, 0.15, 20
INPUT = re.compile(
    r"\b(?!out\.|mp\.|np\.)[a-z]+\.(?:txt|bench|blif|a[ai]g|v|pla|csv|md|xlsx|mpn|json)\b"
)
SCRIPT = """
import os, time, numpy as np, mpcompile as mp
from pathlib import Path
size = {size}
def bits(*shape): return np.random.default_rng(0).integers(0, 2, shape, np.uint8)
{setup}
start, work = time.perf_counter(), sum(os.times()[:4])
{call}
print(time.perf_counter() - start, sum(os.times()[:4]) - work)
"""


class Feature(NamedTuple):
    name: str
    size: int  # the large one, in gates or rows
    command: str | None
    call: str
    setup: str = ""


def reading(file, size):
    is_table = file.startswith("t.")
    command = f"table {file} -o out.csv" if is_table else f"{file} -O0 --timing hold -o out.json"
    return Feature(f"read {Path(file).suffix}", size, command, f"mp.load('{file}')")


def compiling(name, size, file="c.bench", **options):
    flags = " ".join(f"--{key} {value}" for key, value in options.items())
    call = f"mp.compile(Path('{file}'), **{options})"
    return Feature(f"compile {name}", size, f"{file} {flags} -o out.json", call)


def saving(kind, suffix, size, command, item):
    call = f"mp.save(item, 'out{suffix}')"
    return Feature(f"{kind} {suffix}", size, f"{command} -o out{suffix}", call, f"item = {item}")


def running(name, size, call, data, command=None, file="c.json"):
    """The network is the same at each size, and only the data grow."""
    setup = f"net = mp.load('../fixed/{file}'); width = len(net.inputs); data = {data}"
    return Feature(name, size, command, f"mp.{call}(net, data)", setup)


def proving(name, size, a, b):
    return Feature(name, size, f"verify {a} {b}", f"mp.verify(Path('{a}'), Path('{b}'))")


def training(rule, size, file="points.csv", **settings):
    flags = " ".join(f"--{key.replace('_', '-')} {value}" for key, value in settings.items())
    call = f"mp.train(Path('{file}'), '{rule}', **{settings})"
    return Feature(f"train {rule}", size, f"train {file} --rule {rule} {flags}", call)


NETWORK = "c.json", "mp.load('c.json')"
TABLE = "table t.csv", "mp.table(Path('t.csv'))"
TRACE = "simulate 'x0 xor x1' --stimulus stimulus.csv", "mp.simulate('x0 xor x1', bits(size, 2))"
RUN = "train points.csv", "mp.train(Path('points.csv'))"
MARKING = "for w in bits(size, 2): mp.verify('a and b', weights=w, threshold=2)"
ITERATIVE = "perceptron", "adaline", "delta-sigmoid", "mlp"
EXPORTS = ".mpn .json .blif .aig .aag .v .onnx .nir .npz .graphml"
FEATURES = [
    *(reading(f"c.{suffix}", 2000) for suffix in ("bench", "blif", "aig", "aag", "mpn", "json")),
    reading("c.txt", 1000),
    reading("c.v", 50),
    *(reading(f"t.{suffix}", 10_000) for suffix in ("csv", "md", "pla")),
    reading("t.xlsx", 1000),
    compiling("gates stream", 200),
    compiling("gates hold", 200, timing="hold"),
    compiling("mp", 40, target="mp"),
    compiling("threshold", 40, target="threshold"),
    compiling("latches", 200, "latches.bench"),
    compiling("table", 400, "t.csv"),
    running("evaluate", 1_000_000, "evaluate", "bits(size, width)"),
    running("evaluate_packed", 100_000, "evaluate_packed", "bits(width, 8 * size).view('u8')"),
    running("simulate", 1_000_000, "simulate", "bits(size, width)"),
    running("simulate feedback", 200_000, "simulate", "bits(size, width)", file="latches.json"),
    running("simulate streams", 10_000, "simulate", "bits(size, 64, width)", file="latches.json"),
    proving("verify", 300, "c.bench", "optimised.json"),
    proving("verify memory", 100, "latches.bench", "latches.json"),
    Feature("verify a class", 100, "verify 'a and b' --each answers.csv", MARKING),
    Feature("compare", 100, "compare t.csv", "mp.compare(Path('t.csv'))"),
    *(training(rule, 10_000) for rule in ("hebb", "associator", "scaling")),
    *(training(rule, 5000, max_epochs=5) for rule in ITERATIVE),
    training("backprop-step", 200),
    *(training(rule, 200, "memories.csv") for rule in ("hopfield", "hamming")),
    *(saving("draw", suffix, 20, *NETWORK) for suffix in (".svg", ".png", ".pdf", ".dot", ".html")),
    *(saving("export", suffix, 1000, *NETWORK) for suffix in EXPORTS.split()),
    saving("table", ".tex", 10_000, *TABLE),
    *(saving("trace", suffix, 10_000, *TRACE) for suffix in (".txt", ".csv", ".vcd")),
    saving("trace", ".png", 100, *TRACE),
    *(saving("run", suffix, 300, *RUN) for suffix in (".csv", ".png")),
    saving("report", ".html", 20, "compare t.csv", "mp.compare(Path('t.csv'))"),
]


def prepare(folder, size, files):
    """Inputs are made in a process of their own: a child's peak memory starts at its parent's."""
    folder.mkdir(exist_ok=True)
    if missing := [file for file in files if not (folder / file).exists()]:
        maker = Path(__file__).resolve().with_name("feature_inputs.py")
        subprocess.run([sys.executable, maker, str(size), *missing], cwd=folder, check=True)


def measure(words, folder):
    """Run Python; return its seconds, its CPU seconds, its peak MB and the last line it printed."""
    with TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, *words], cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(max(0, output.seek(0, os.SEEK_END) - 500))
        last = output.read().decode(errors="replace").strip().rpartition("\n")[2]
    if child.returncode and not (child.returncode == 1 and "--each" in words):  # some marks fail
        raise RuntimeError(last)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, usage.ru_utime + usage.ru_stime, peak, last


def cells(feature, root, in_python):
    if not (in_python or feature.command):
        return [""] * 4
    text = feature.setup + " " + feature.call if in_python else feature.command
    times, shown = [], []
    for size in (SMALL, feature.size, 10 * feature.size):
        folder = root / str(size)
        prepare(folder, size, [] if "fixed/" in text else INPUT.findall(text))
        script = SCRIPT.format(size=size, setup=feature.setup, call=feature.call)
        words = ["-c", script] if in_python else ["-m", "mpcompile", *shlex.split(text)]
        seconds, cpu, peak, last = measure(words, folder)
        if in_python:
            seconds, cpu = map(float, last.split())
        times.append(cpu)
        shown.append(f"{seconds:.2f} s, {peak:.0f}")
    growth = max(times[2] - times[0], 0) / max(times[1] - times[0], NOISE)
    return [*shown, f"{growth:.0f}{' !' * (growth > TOO_FAST)}"]


def main(words):
    chosen = [f for f in FEATURES if not words or any(word in f.name for word in words)]
    columns = [f"{way}: small | large | 10x | growth" for way in ("command", "Python")]
    print(f"| feature | large size | {' | '.join(columns)} |\n|---|{'--:|' * 9}")
    failures = 0
    with TemporaryDirectory() as root:
        prepare(Path(root, "fixed"), 200, ["c.json", "latches.json"])
        for feature in chosen:
            try:
                row = [cell for way in (False, True) for cell in cells(feature, Path(root), way)]
            except RuntimeError as error:
                row, failures = [f"FAILED: {error}"], failures + 1
            print(f"| {feature.name} | {feature.size:,} | {' | '.join(row)} |", flush=True)
    return failures > 0


if __name__ == "__main__":
    sys.exit(__doc__ if {"-h", "--help"} & set(sys.argv) else main(sys.argv[1:]))
