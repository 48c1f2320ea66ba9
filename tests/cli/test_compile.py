import json
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

from mpcompile.cli import progress
from mpcompile.cli.main import COMMANDS

XOR = "inputs: x1 x2\nz1 = 2*x1 - x2 >= 2\nz2 = 2*x2 - x1 >= 2\ny = 2*z1 + 2*z2 >= 2\noutputs: y\n"


def files():
    return sorted(path.name for path in Path().iterdir())


def test_an_expression_prints_its_network_and_draws_it(cli):
    code, out, err = cli("x1 xor x2")
    assert (code, out) == (0, XOR)
    assert "3 neurons, latency 2, period 1; proved on all 4 patterns" in err
    assert "<svg" in Path("x1_xor_x2.svg").read_text()


def test_the_default_picture_never_replaces_other_content(cli):
    Path("x1_xor_x2.svg").write_text("mine")
    for _ in range(2):
        assert "wrote x1_xor_x2-2.svg" in cli("x1 xor x2")[2]
    assert files() == ["x1_xor_x2-2.svg", "x1_xor_x2.svg"]
    assert Path("x1_xor_x2.svg").read_text() == "mine"


def test_a_large_network_is_printed_but_not_drawn(cli):
    code, out, err = cli(" and ".join(f"x{k}" for k in range(700)), "-O0")
    assert (code, files()) == (0, [])
    assert out.count(">=") >= 699
    assert "neurons" in err.splitlines()[-1]


def test_named_files_take_the_place_of_the_defaults(cli):
    code, out, _ = cli("x1 xor x2", "-o", "a.mpn", "-o", "b.v", "--clocked")
    assert (code, out, files()) == (0, "", ["a.mpn", "b.v"])
    assert Path("a.mpn").read_text() == XOR
    assert "posedge" in Path("b.v").read_text()


def test_json_is_the_node_link_form(cli):
    _, out, _ = cli("x1 xor x2", "--json")
    assert nx.node_link_graph(json.loads(out), edges="edges").number_of_edges() == 6


def test_limits_can_be_set_and_lifted(cli):
    words = " and ".join(f"x{k}" for k in range(18)), "--target", "threshold", "--timing", "hold"
    assert cli(*words, "--max-fanin", "none")[1].count(">=") == 1
    assert max(line.count("+") for line in cli(*words, "--max-fanin", "3")[1].splitlines()) == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "fine.mpn", "-o", "net.docx"], "cannot tell a format"),
        (["-o", "nowhere/net.svg"], "there is no folder nowhere"),
        (["--clocked"], "add -o FILE.v"),
        (["--max-fanin", "many"], "a whole number or none"),
        (["--effort", "12"], "effort must be from 0 to 9"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(cli, words, message):
    code, out, err = cli("x1 xor x2", *words)
    assert (code, out, files()) == (2, "", [])
    assert message in err
    assert "read as" not in err


def test_the_source_is_never_replaced(cli):
    Path("xor.mpn").write_text("# by hand\n" + XOR)
    assert cli("xor.mpn", "-o", "xor.mpn")[0] == 2
    assert Path("xor.mpn").read_text().startswith("# by hand")


def test_help_lists_every_command_and_version_names_the_program(cli):
    _, out, _ = cli("--help")
    assert all(f"mpcompile {command} " in out for command in COMMANDS[1:])
    assert cli("--version")[1].startswith("mpcompile 0.")


@pytest.mark.parametrize("is_terminal", [False, True])
def test_progress_shows_only_on_a_terminal(cli, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    assert ("checking" in cli("x1 xor x2", "-o", "xor.mpn")[2]) == is_terminal


def test_a_small_job_loads_no_heavy_library(tmp_path):
    script = "import sys, mpcompile as mp; mp.compile('x1 xor x2'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=tmp_path)
    assert not {"numba", "scipy", "matplotlib", "highspy", "pysat"} & set(loaded.split())


def test_a_network_file_is_converted_as_it_is_unless_an_option_is_given(cli):
    mine = "inputs: a b\nz = a + b >= 2\ny = a + b - 2*z >= 1\noutputs: y\n"
    Path("mine.mpn").write_text(mine)
    assert cli("mine.mpn")[1] == mine
    assert cli("mine.mpn", "--target", "gates")[1].count(">= 2") == 3
