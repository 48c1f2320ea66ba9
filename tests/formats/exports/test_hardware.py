"""BLIF, AIGER and Verilog, opened by ABC, Yosys and Icarus Verilog."""

import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats.netlists import read_netlist
from mpcompile.model.wiring import Neuron, wire
from tests.formats.exports import samples
from tests.formats.tools import abc, needs_abc
from tests.reference import circuit_answers, every_pattern, network_answers
from tests.strategies import networks

STRUCTURED = Path(__file__).parents[2] / "data" / "structured"
ANY_NETWORK = st.tuples(st.booleans(), samples.NUMBERS).flatmap(lambda pair: networks(*pair))
needs_icarus = pytest.mark.skipif(not shutil.which("iverilog"), reason="needs Icarus Verilog")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("exports")


def saved(net, path, **options):
    mp.save(net, path, **options)
    return path


def icarus(net, folder, stimulus, clocked):
    count, width = len(net.inputs), len(net.outputs)
    pins = ["clk"] * clocked + [f"x[{i}]" for i in range(count)] + [f"y[{i}]" for i in range(width)]
    steps = "".join(
        f'x = {count}\'b{"".join(map(str, row))}; #1 $display("%b", y); clk = 1; #1 clk = 0;\n'
        for row in stimulus
    )
    (folder / "bench.v").write_text(
        f"module bench; reg clk = 0; reg [0:{count - 1}] x; wire [0:{width - 1}] y;\n"
        f"network n({', '.join(pins)}); initial begin\n{steps}end endmodule\n"
    )
    saved(net, folder / "net.v", clocked=clocked)
    subprocess.run(["iverilog", "-g2012", "bench.v", "net.v"], cwd=folder, check=True)
    printed = subprocess.check_output(["vvp", "a.out"], cwd=folder, text=True)
    return [list(map(int, line)) for line in printed.split()]


@needs_abc
@pytest.mark.parametrize("target", ["gates", "mp", "threshold"])
@pytest.mark.parametrize("suffix", [".blif", ".aig"])
def test_abc_proves_the_export_equal_to_the_source(tmp_path, target, suffix):
    shutil.copy(STRUCTURED / "comparator8.bench", tmp_path / "source.bench")
    saved(mp.compile(tmp_path / "source.bench", target=target), tmp_path / f"net{suffix}")
    assert "Networks are equivalent" in abc(f"cec source.bench net{suffix}", tmp_path)


@given(ANY_NETWORK, st.sampled_from([".blif", ".aig", ".aag"]))
def test_a_netlist_gives_one_answer_a_tick(folder, net, suffix):
    patterns = samples.random_rows(10, len(net.inputs))
    circuit = read_netlist(saved(net, folder / f"net{suffix}"))
    assert (circuit.inputs, circuit.outputs) == (net.inputs, net.outputs)
    assert circuit_answers(circuit, patterns) == network_answers(net, patterns)


@pytest.mark.parametrize("suffix", [".blif", ".aig", ".aag", ".v"])
def test_odd_names_come_back(tmp_path, suffix):
    net, patterns = samples.oddly_named(), samples.random_rows(20, len(samples.NAMES))
    if suffix in (".aig", ".aag"):  # their readers drop the spaces around a name
        net = net.replace(inputs=[*net.inputs[:-1], "z"], outputs=[*net.outputs[:-1], "z"])
    circuit = read_netlist(saved(net, tmp_path / f"net{suffix}"))
    assert (circuit.inputs, circuit.outputs) == (net.inputs, net.outputs)
    assert circuit_answers(circuit, patterns) == network_answers(net, patterns)


@needs_abc
def test_abc_opens_blif_with_odd_names(tmp_path):
    saved(samples.oddly_named(), tmp_path / "net.blif")
    count = len(samples.NAMES)
    assert f"{count}/{count}" in abc("read net.blif; print_stats", tmp_path).replace(" ", "")


def test_an_output_that_is_its_input_keeps_its_name_in_blif(tmp_path):
    net = wire(["a"], [Neuron("relay", [("a", 2)], 2)], {"a": "relay"})
    text = saved(net, tmp_path / "net.blif").read_text()
    assert text == ".model network\n.inputs a\n.outputs a\n.end\n"


@settings(max_examples=8)
@given(networks())
def test_yosys_reads_the_settled_function(folder, net):
    patterns = every_pattern(len(net.inputs))
    circuit = read_netlist(saved(net, folder / "net.v"))
    assert circuit_answers(circuit, patterns) == samples.settled_outputs(net, patterns)


@settings(max_examples=8)
@given(networks(feedback=True))
def test_yosys_reads_the_clocked_form_step_for_step(folder, net):
    stimulus = samples.random_rows(10, len(net.inputs))
    circuit = read_netlist(saved(net, folder / "net.v", clocked=True))
    answers = circuit_answers(circuit, [[0, *row] for row in stimulus])
    assert answers == samples.stepped_outputs(net, stimulus)


@needs_icarus
@settings(max_examples=30)
@given(ANY_NETWORK)
def test_icarus_agrees_with_both_forms(folder, net):
    stimulus = samples.random_rows(10, len(net.inputs))
    assert icarus(net, folder, stimulus, True) == samples.stepped_outputs(net, stimulus)
    if not net.has_memory:
        assert icarus(net, folder, stimulus, False) == samples.settled_outputs(net, stimulus)


@needs_icarus
def test_icarus_opens_odd_names_and_a_wide_neuron(tmp_path):
    names = [f"x{i}" for i in range(300)]
    wide = wire(names, [Neuron("y", [(name, 1) for name in names], 150)], {"y": "y"})
    for net in (samples.oddly_named(), wide):
        stimulus = samples.random_rows(10, len(net.inputs))
        assert icarus(net, tmp_path, stimulus, True) == samples.stepped_outputs(net, stimulus)


def test_verilog_of_a_network_with_memory_asks_for_a_clock(tmp_path):
    with pytest.raises(mp.Error, match="--clocked"):
        mp.save(samples.sprawling(30, feedback=True), tmp_path / "net.v")
    assert not list(tmp_path.iterdir())
