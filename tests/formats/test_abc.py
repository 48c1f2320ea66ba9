import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings

import mpcompile as mp
from mpcompile.formats import abc
from mpcompile.formats.aiger import write_aiger
from mpcompile.model.builder import CircuitBuilder
from tests.formats.exports.samples import random_rows
from tests.formats.tools import columns, needs_abc, read
from tests.reference import circuit_answers
from tests.strategies import circuits

pytestmark = needs_abc
MULTIPLIER = Path(__file__).parents[1] / "data" / "structured" / "multiplier8.bench"


def gate(kind):
    return read(f"INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = {kind}(a, b)", ".bench")


@settings(max_examples=15)
@given(circuits(max_latches=3))
def test_a_transform_changes_only_the_gates(circuit):
    result, patterns = abc.transform(circuit, "dc2"), random_rows(20, len(circuit.inputs))
    assert (result.inputs, result.outputs) == (circuit.inputs, circuit.outputs)
    assert result.latch_initial.tolist() == circuit.latch_initial.tolist()
    assert circuit_answers(result, patterns) == circuit_answers(circuit, patterns)


def test_a_transform_keeps_dont_cares():
    circuit = read(".i 2\n.o 2\n00 1~\n01 11\n10 ~-\n", ".pla")
    assert columns(abc.transform(circuit, "dc2")) == {"z0": "1100", "z1": "01-0"}


def test_a_very_deep_circuit_is_transformed():
    builder = CircuitBuilder()
    signal = builder.input("a")
    for i in range(100_000):
        signal = builder.and_(signal, builder.input(f"x{i}")) ^ 1
    result = abc.transform(builder.build({"y": signal}), "balance; rewrite")
    assert len(result.gates) >= 100_000  # every input matters


def test_abc_compares_files_by_position():
    files = {"a.aig": gate("AND"), "b.aig": gate("AND").replace(inputs="pq"), "c.aig": gate("OR")}
    assert "are equivalent" in abc.run_abc("cec a.aig b.aig", files)
    assert "NOT EQUIVALENT" in abc.run_abc("cec a.aig c.aig", files)


def test_an_unknown_command_is_an_error():
    with pytest.raises(mp.Error, match="unknown command"):
        abc.transform(gate("AND"), "resyn99")


def test_a_missing_abc_can_be_told_from_other_errors(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyosys", None)
    with pytest.raises(abc.Unavailable):
        abc.transform(gate("AND"), "dc2")


def test_an_interrupt_leaves_no_process_and_no_file(tmp_path):
    (source := tmp_path / "source.aig").write_bytes(write_aiger(mp.load(MULTIPLIER)))
    (scratch := tmp_path / "scratch").mkdir()
    code = (
        "import signal, sys, mpcompile; from mpcompile.formats.abc import transform\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "transform(mpcompile.load(sys.argv[1]), 'write_aiger started.aig' + '; dc2' * 5000)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, source],
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as child:
        while child.poll() is None and not any(scratch.glob("*/started.aig")):
            time.sleep(0.02)
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate()[1]
    assert not any(scratch.iterdir())
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)
