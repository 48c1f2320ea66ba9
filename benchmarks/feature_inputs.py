"""The generated inputs of features.py: `python feature_inputs.py SIZE FILE...` writes them here.

A size counts gates for a circuit, and rows for anything else.
"""

import random
import sys
from pathlib import Path

import numpy as np

import mpcompile as mp

DEPTH = 10  # the same at every size, so that relays too grow in step with the gates


def gates(size):
    """Return the inputs, the gates as (name, operator, a, b), and the outputs of a circuit."""
    rng, width = random.Random(size), max(2, size // DEPTH)
    inputs = layer = [f"x{i}" for i in range(width)]
    found = []
    for depth in range(min(DEPTH, size // width)):
        before, layer = layer, [f"g{depth}_{i}" for i in range(width)]
        for i, name in enumerate(layer):
            other = before[(i + rng.randrange(1, width)) % width]
            found.append((name, rng.choice(["and", "or", "nand", "xor"]), before[i], other))
    return inputs, found, layer


def equations(size):
    return [f"{name} = {a} {operator} {b}" for name, operator, a, b in gates(size)[1]]


def bench(size, latched=False):
    inputs, found, outputs = gates(size)
    lines = [f"{name} = {operator.upper()}({a}, {b})" for name, operator, a, b in found]
    if latched:
        lines += [f"{x} = DFF({y})" for x, y in zip(inputs[1::2], outputs[1::2], strict=True)]
        inputs = inputs[::2]
    return [*(f"INPUT({x})" for x in inputs), *(f"OUTPUT({y})" for y in outputs), *lines]


def majority_rows(size):
    """Return the header and the first `size` rows of the narrowest table that has so many."""
    width = (size - 1).bit_length()
    rows = (f"{row:0{width}b}{int(2 * row.bit_count() > width)}" for row in range(size))
    return [[*(f"x{i}" for i in range(width)), "y"], *map(list, rows)]


def pla(size):
    header, *rows = majority_rows(size)
    return [f".i {len(header) - 1}", ".o 1", *(f"{''.join(row[:-1])} {row[-1]}" for row in rows)]


def numbers(header, rows):
    return [",".join(header), *(",".join(map(str, row)) for row in rows.tolist())]


def points(size):
    """Two classes with a gap between them."""
    rng = np.random.default_rng(size)
    side = np.resize([1, -1], (size, 1))
    return numbers("abcdy", np.hstack([rng.uniform(0, 1, (size, 4)).round(2) + side, side]))


def random_rows(header, values):
    return lambda size: numbers(
        header, np.random.default_rng(0).choice(values, (size, len(header)))
    )


TEXTS = {
    "c.txt": equations,
    "c.bench": bench,
    "latches.bench": lambda size: bench(size, latched=True),
    "t.csv": lambda size: map(",".join, majority_rows(size)),
    "t.pla": pla,
    "points.csv": points,
    "answers.csv": random_rows(["name", "w1", "w2", "threshold"], range(-5, 6)),
    "stimulus.csv": random_rows(["x0", "x1"], [0, 1]),
    "memories.csv": random_rows([f"p{i}" for i in range(16)], [-1, 1]),
}


def write(name, size):
    path = Path(name)
    if path.exists():
        return path
    if name in TEXTS:
        path.write_text("\n".join(TEXTS[name](size)) + "\n")
    elif name == "t.xlsx":
        from openpyxl import Workbook

        book = Workbook()
        for row in majority_rows(size):
            book.active.append(row)
        book.save(path)
    elif name == "t.md":
        mp.save(mp.table(write("t.csv", size)), path)
    elif name == "optimised.json":
        mp.save(mp.compile(write("c.bench", size), timing="hold"), path)
    else:  # c.blif, latches.json and the like: the netlist of that name, in another format
        mp.save(mp.compile(write(f"{path.stem}.bench", size), optimize=False), path)
    return path


if __name__ == "__main__":
    for name in sys.argv[2:]:
        write(name, int(sys.argv[1]))
