"""The trainer against scikit-learn, warm and on one core.

python benchmarks/learning.py                 the MLP, epochs on large data, and start-up
python benchmarks/learning.py --all-functions   every function of four inputs (some minutes)
"""

import argparse
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from statistics import geometric_mean
from time import perf_counter, process_time

import numpy as np
from sklearn.linear_model import Perceptron, SGDRegressor
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import mpcompile as mp

STARTS, ROWS, EPOCHS = 10, 100_000, 20


def parity(width):
    return " xor ".join(f"x{i}" for i in range(width))


def random_function(width, seed):
    rows = np.flatnonzero(np.random.default_rng(seed).integers(0, 2, 2**width))
    return f"f({', '.join(f'x{i}' for i in range(width))}) = sum m({', '.join(map(str, rows))})"


TASKS = {
    "xor": (parity(2), 4),
    "parity 6": (parity(6), 12),
    "parity 8": (parity(8), 8),
    "exactly 3 of 7": ("exactly(3, a, b, c, d, e, f, g)", 8),
    "top bit of a sum": ("a2 ^ b2 ^ maj(a1, b1, maj(a0, b0, c))", 8),
    "not all equal": ("not Equivalent(a, b, c, d, e)", 4),
    "three pairs": ("(a and b) or (c and d) or (e and f)", 6),
    "random 5": (random_function(5, seed=5), 8),
    "random 7": (random_function(7, seed=7), 24),
    "a < b, 3 bits": ("maj(~a2, b2, maj(~a1, b1, ~a0 & b0))", 4),
    "two xors and": ("(a ^ b ^ c) and (d ^ e ^ f)", 8),
    "2 to 4 of 8": ("atleast(2, a, b, c, d, e, f, g, h) & atmost(4, a, b, c, d, e, f, g, h)", 6),
    "random 6": (random_function(6, seed=6), 12),
}


def timed(job, clock=process_time):
    start = clock()
    result = job()
    return clock() - start, result


def per_success(job):
    """Return the time for each start that ends with every row right, and how many do."""
    job(STARTS)
    times, results = zip(*(timed(partial(job, seed)) for seed in range(STARTS)), strict=True)
    return sum(times) / max(1, sum(results)), sum(results)


def race_mlp():
    """Ours starts from the text, and scikit-learn from ready arrays; both check their answers.

    Where it never succeeds, it is counted as if it had once.
    """
    print(f"{'function':18}{'hidden':>7}{'ours':>16}{'scikit-learn':>18}{'ratio':>8}")
    ratios = []
    for name, (text, hidden) in TASKS.items():
        table = mp.table(text)
        inputs, targets = 2.0 * table.patterns - 1, table.values[:, 0]

        def ours(seed, text=text, hidden=hidden):
            return mp.train(text, "mlp", hidden=hidden, seed=seed).correct

        def theirs(seed, inputs=inputs, targets=targets, hidden=hidden):
            model = MLPClassifier((hidden,), "tanh", solver="lbfgs", random_state=seed)
            return (model.fit(inputs, targets).predict(inputs) == targets).all()

        (our_time, our_count), (their_time, their_count) = per_success(ours), per_success(theirs)
        ratios.append(their_time / our_time)
        print(
            f"{name:18}{hidden:7}{our_time * 1e3:8.1f} ms {our_count:2}/{STARTS}"
            f"{their_time * 1e3:9.1f} ms {their_count:2}/{STARTS}{ratios[-1]:7.1f}x"
        )
    first, rest, every = map(geometric_mean, (ratios[:3], ratios[3:], ratios))
    print(f"geometric mean {every:.1f}x: {first:.1f}x on the first three, {rest:.1f}x on the rest")


def race_epochs():
    """Whole calls, with no shuffling and no penalty on either side."""
    print(f"\nan epoch of {ROWS:,} rows{'ours':>12}{'scikit-learn':>14}{'ratio':>8}")
    rng, same = np.random.default_rng(0), {"max_iter": EPOCHS, "tol": None, "shuffle": False}
    for width in (4, 20, 100):
        inputs = rng.normal(size=(ROWS, width))
        values = inputs @ rng.normal(size=width) + rng.normal(size=ROWS)
        regressor = SGDRegressor(penalty=None, learning_rate="constant", eta0=1e-6, **same)
        for rule, targets, settings, model in (
            ("perceptron", np.sign(values), {}, Perceptron(**same)),
            ("adaline", values, {"rate": 1e-6, "tolerance": 0}, regressor),
        ):
            ours = partial(mp.train, (inputs, targets), rule, max_epochs=EPOCHS, **settings)
            assert ours().epochs == EPOCHS
            pairs = [
                (timed(ours)[0], timed(partial(model.fit, inputs, targets))[0]) for _ in range(5)
            ]
            a, b = np.min(pairs, axis=0) / EPOCHS
            print(f"{rule:11}{width:4} inputs  {a * 1e3:9.2f} ms{b * 1e3:11.2f} ms{b / a:7.2f}x")


def race_start():
    def command(*words):
        line = [sys.executable, "-m", "mpcompile", *words]
        with tempfile.TemporaryDirectory() as folder:
            run = partial(subprocess.run, line, cwd=folder, check=True, capture_output=True)
            return min(timed(run, perf_counter)[0] for _ in range(5))

    compiling = command("x1 and x2")
    print(f"\nfrom the command line, a compile takes {compiling:.2f} s")
    for rule in ("perceptron", "adaline", "mlp"):
        seconds = command("train", "x1 and x2", "--rule", rule)
        print(f"{rule:11}{seconds:6.2f} s, {seconds / compiling:.2f} of a compile")


def all_functions():
    columns = (np.arange(2**16)[:, None] >> np.arange(16)) & 1
    for rule, expected in (("perceptron", 1882), ("mlp", 2**16)):
        tables = (mp.TruthTable("abcd", ["y"], column[:, None]) for column in columns)
        start, learned = process_time(), sum(mp.train(table, rule).correct for table in tables)
        print(f"{rule} learns {learned:,} of 65,536 in {process_time() - start:.0f} s", flush=True)
        assert learned == expected


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--all-functions", action="store_true")
    warnings.simplefilter("ignore")  # scikit-learn's, on each run that does not converge
    with threadpool_limits(1):
        if parser.parse_args().all_functions:
            all_functions()
        else:
            race_mlp()
            race_epochs()
            race_start()
