"""Each command on a two-input function, as a whole process, against importing what it needs.

usage: python benchmarks/startup.py [--runs N]

Run `python -m compileall mpcompile` first, as an install does. Each time is the least of N runs.
"""

import subprocess
import sys
from argparse import ArgumentParser
from tempfile import TemporaryDirectory
from time import perf_counter

XOR, AND = "x1 xor x2", "x1 and x2"
COMMANDS = [
    [XOR],
    [XOR, "--target", "threshold"],
    ["simulate", XOR, "x1=0110", "x2=0011"],
    ["table", XOR],
    ["verify", XOR, "(x1 or x2) and not (x1 and x2)"],
    ["train", AND, "--rule", "perceptron"],
    ["compare", XOR],
]
LIBRARIES = "numpy sympy lark networkx graphviz pygraphviz rich.console highspy pysat.solvers scipy"
LIST_MODULES = "import sys; from mpcompile.cli.main import main; main(); print('\\n', *sys.modules)"


def python(folder, *words):
    """Return the seconds that a new Python takes, and what it prints."""
    began = perf_counter()
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, capture_output=True, text=True, check=True
    )
    return perf_counter() - began, done.stdout


def libraries_loaded(folder, words):
    loaded = python(folder, "-c", LIST_MODULES, *words)[1].splitlines()[-1].split()
    return ", ".join(name for name in LIBRARIES.split() if name in loaded)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4)
    runs = parser.parse_args().runs
    print("| command | seconds | against importing | seconds | ratio |\n|---|--:|---|--:|--:|")
    with TemporaryDirectory() as folder:
        cases = [([XOR], "sympy, networkx, numpy")]
        cases += [(words, libraries_loaded(folder, words)) for words in COMMANDS]
        for words, libraries in cases:
            jobs = [("-m", "mpcompile", *words), ("-c", f"import {libraries}")]
            times = [[python(folder, *job)[0] for job in jobs] for _ in range(runs)]
            ours, theirs = map(min, zip(*times, strict=True))
            command = subprocess.list2cmdline(["mpcompile", *words])
            print(
                f"| `{command}` | {ours:.2f} | {libraries} | {theirs:.2f} | {ours / theirs:.2f} |"
            )


if __name__ == "__main__":
    main()
