"""Running ABC (Brayton and Mishchenko, 2010), which comes with pyosys, in a process of its own."""

import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mpcompile.errors import Error
from mpcompile.formats.aiger import unpack_gates, write_aiger
from mpcompile.model.circuit import Circuit

# ABC recurses on a circuit's depth, and the usual stack of 8 MB holds under 100,000 levels.
_WITH_LARGEST_STACK = "/bin/sh", "-c", 'ulimit -s "$(ulimit -H -s)"; exec "$0" "$@"'


class Unavailable(Error):
    """ABC is not installed, as on Windows, for which pyosys has no build."""


def run_abc(script: str, files: Mapping[str, Circuit]) -> str:
    """Run `script` beside `files`, and return what ABC printed.

    Each file, named like "a.aig", is binary AIGER with no port names, so ports pair by position.
    """
    with _session(script, files) as (printed, _):
        return printed


def transform(circuit: Circuit, script: str) -> Circuit:
    """Return `circuit` with its gates rewritten by `script`, which must keep every function.

    ABC sees each latch as an input and an output, so the latches stay as they are.
    """
    free = np.flatnonzero(circuit.dont_cares)
    roots = np.concatenate([circuit.output_literals, circuit.latch_next, circuit.dont_cares[free]])
    leaves, ends = ([*map(str, range(count))] for count in (circuit.first_gate - 1, len(roots)))
    files = {"in.aig": Circuit(leaves, ends, circuit.gates, roots)}
    script = f"read_aiger in.aig; {script}; strash; write_aiger out.aig"
    with _session(script, files) as (printed, folder):
        if not (result := folder / "out.aig").exists():
            raise Error(f"ABC gave no result: {printed.strip()[-300:]}")
        header, *literals, body = result.read_bytes().split(b"\n", 1 + len(roots))
    _, inputs, latches, outputs, gates = map(int, header.split()[1:6])
    if (inputs, latches, outputs) != (len(leaves), 0, len(roots)):
        raise Error(f"the ABC script {script!r} changed the circuit's ports")
    splits = np.cumsum([len(circuit.outputs), circuit.latch_count])
    output_literals, latch_next, free_literals = np.split(np.array([*map(int, literals)]), splits)
    dont_cares = np.zeros_like(output_literals)
    dont_cares[free] = free_literals
    return circuit.replace(
        gates=unpack_gates(body, circuit.first_gate, gates)[0],
        output_literals=output_literals,
        latch_next=latch_next,
        dont_cares=dont_cares,
        labels={k: v for k, v in circuit.labels.items() if v >> 1 < circuit.first_gate},
    )


@contextmanager
def _session(script: str, files: Mapping[str, Circuit]) -> Iterator[tuple[str, Path]]:
    """Give what ABC printed and the folder that it ran in, which is removed afterwards."""
    command = [*_WITH_LARGEST_STACK, _program(), "-s", "-q", script]
    with TemporaryDirectory(prefix="mpcompile-") as name:
        for file, circuit in files.items():
            Path(name, file).write_bytes(write_aiger(circuit, names=False))
        done = subprocess.run(command, cwd=name, input=b"", capture_output=True)
        printed = (done.stdout + done.stderr).decode(errors="replace")
        if done.returncode or "** cmd error" in printed:  # an unknown command still exits with 0
            raise Error(f"ABC failed with status {done.returncode}: {printed.strip()[-300:]}")
        yield printed, Path(name)


def _program() -> str:
    spec = find_spec("pyosys")
    if spec and spec.origin and (program := Path(spec.origin).with_name("yosys-abc")).is_file():
        return str(program)
    raise Unavailable("this needs ABC, which comes with pyosys on Linux and macOS")
