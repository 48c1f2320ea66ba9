"""Smaller and shallower circuits."""

from mpcompile.formats.abc import transform
from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.options import Options

COMPRESS = (
    "b -l; rs -K 6 -l; rw -l; rs -K 6 -N 2 -l; rf -l; rs -K 8 -l; b -l; rs -K 8 -N 2 -l; rw -l; "
    "rs -K 10 -l; rw -z -l; rs -K 10 -N 2 -l; b -l; rs -K 12 -l; rf -z -l; rs -K 12 -N 2 -l; "
    "rw -z -l; b -l"
)


def optimise(circuit: Circuit, options: Options) -> Circuit:
    if len(circuit.gates) < 4:
        return circuit
    script = COMPRESS if options.effort else "b -l; rw -l; rs -K 6 -l"
    for short, name in {"b": "balance", "rs": "resub", "rw": "rewrite", "rf": "refactor"}.items():
        script = script.replace(f"{short} -", f"{name} -")
    return min(circuit, transform(circuit, script), key=lambda c: len(c.gates))
