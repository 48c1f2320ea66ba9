import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import nir
import pytest

import mpcompile as mp


def command(*words):
    return [sys.executable, "-m", "mpcompile", *words]


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_redirected_output_reads_back_whatever_the_locale(tmp_path, encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    with (tmp_path / "t.txt").open("wb") as file:
        subprocess.run(command("table", "温度 and é"), stdout=file, env=environment, check=True)
    assert set(mp.load(tmp_path / "t.txt").inputs) == {"温度", "é"}


def test_a_closed_pipe_ends_quietly():
    words = command("table", " or ".join(f"x{i}" for i in range(16)))
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"rror" not in process.stderr.read()
    assert process.returncode == 141


def test_dt_asks_for_lif_neurons_in_nir_alone(cli):
    assert cli("a and b", "-o", "n.nir", "-o", "n.json", "--dt", "1e-4")[0] == 0
    assert any(isinstance(node, nir.LIF) for node in nir.read("n.nir").nodes.values())
    assert cli("a and b", "--dt", "0") == (2, "", "error: --dt is for NIR; add -o FILE.nir\n")


def test_help_is_a_word_too(cli):
    assert cli("help") == cli("--help")
    assert cli("help", "train") == cli("train", "--help")


def test_stray_words_get_a_remedy(cli):
    assert "put an expression in quotes" in cli("x1", "xor", "x2")[2]
    assert "no option --fanin; see mpcompile --help" in cli("a and b", "--fanin", "3")[2]


def test_a_missing_package_is_found_before_any_work(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "nir", None)
    message = "error: writing .nir needs a package; run: pip install nir\n"
    assert cli("a and b", "-o", "n.nir") == (2, "", message)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("redirection", "code"), [(">/dev/full", 2), ("2>/dev/full", 2), (">&-", 0), ("2>&-", 0)]
)
def test_a_stream_that_fails_is_never_taken_for_a_verdict(redirection, code):
    words = ["sh", "-c", f'"$@" {redirection}', "sh", *command("verify", "a", "a")]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == code
    assert "Traceback" not in done.stderr
    assert "read as" not in done.stdout


def test_ctrl_c_inside_a_callback_from_c_still_stops_the_job(cli, monkeypatch):
    def job(args):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
        for _ in range(1000):
            time.sleep(0.01)

    monkeypatch.setattr("mpcompile.cli.table.run", job)
    assert cli("table", "a") == (130, "", "interrupted\n")
