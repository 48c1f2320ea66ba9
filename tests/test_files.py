import os
import stat

import pytest

import mpcompile as mp
from mpcompile.files import write_file


def test_a_failure_part_way_leaves_the_old_file_and_no_other(tmp_path):
    def pieces():
        yield "new"
        raise OSError(28, "No space left on device")

    (path := tmp_path / "net.mpn").write_text("old")
    with pytest.raises(mp.Error, match=r"net\.mpn: No space left"):
        write_file(path, pieces())
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.mpn")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(path, "y = a >= 1")
        assert reader.read() == b"y = a >= 1"
    assert stat.S_ISFIFO(path.stat().st_mode)


def test_a_link_stays_and_its_file_keeps_its_mode(tmp_path):
    (target := tmp_path / "real.mpn").touch(0o600)
    (link := tmp_path / "link.mpn").symlink_to(target)
    write_file(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o600)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "kept.mpn").write_text("old")
    monkeypatch.setattr(os, "access", lambda asked, mode: asked != path)  # root may write anything
    with pytest.raises(mp.Error, match="it is read-only"):
        write_file(path, "new")
    assert path.read_text() == "old"


def test_a_name_that_is_too_long_gets_a_message(tmp_path):
    with pytest.raises(mp.Error, match="cannot write"):
        write_file(tmp_path / ("x" * 5000), "")
