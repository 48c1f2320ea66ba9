"""Reading a netlist given as text, and ABC as a second reader."""

import subprocess
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from mpcompile.formats.netlists import read_netlist
from tests.reference import circuit_answers, every_pattern

needs_abc = pytest.mark.skipif(not find_spec("pyosys"), reason="needs ABC")


def abc(script, folder):
    program = Path(find_spec("pyosys").origin).with_name("yosys-abc")
    return subprocess.check_output([program, "-s", "-q", script], cwd=folder, text=True)


def read(content, suffix, top=None):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"file{suffix}")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_netlist(path, top)


def columns(circuit, patterns=None):
    """Return each output as text such as '01-1', by default over every pattern."""
    patterns = patterns or every_pattern(len(circuit.inputs))
    values = circuit_answers(circuit, patterns)
    free = circuit_answers(circuit, patterns, circuit.dont_cares)
    return {
        name: "".join("-" if f[i] else str(v[i]) for v, f in zip(values, free, strict=True))
        for i, name in enumerate(circuit.outputs)
    }
