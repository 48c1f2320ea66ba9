"""However a file is damaged or saved, it is read rightly or refused with `mp.Error`."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.formats.netlists import NETLIST_SUFFIXES
from tests.formats.tools import columns, read

SAVED = Path(__file__).parents[1] / "data" / "format1"
NETLISTS = {
    ".bench": b"INPUT(a)\nINPUT(b)\nOUTPUT(y)\nq = DFF(y)\nt = LUT 0x1 (q)\ny = XOR(a, b, t)\n",
    ".pla": b".i 3\n.o 2\n.ilb a b c\n.ob f g\n.type fdr\n.p 3\n1-1 1~\n00- 01\n110 -0\n.e\n",
    ".blif": b".model m\n.inputs a c \\\n b\n.outputs y\n.latch y q re c 1\n.subckt n p=a q=q r=y\n"
    b".exdc\n.names b y\n0 1\n.end\n.model n\n.inputs p q\n.outputs r\n.names p q r\n1- 0\n.end\n",
    ".aag": b"aag 5 2 1 1 2\n2\n4\n6 10 1\n11\n8 6 4\n10 8 3\ni0 a\no0 y\nc\nnote\n",
    ".aig": b"aig 5 2 1 1 2\n10 1\n11\n\x02\x02\x02\x06i0 a\no0 y\nc\nnote\n",
}
FILES = NETLISTS | {path.suffix: path.read_bytes() for path in SAVED.iterdir()}
NOISE = [
    b"",
    b"\n",
    b" ",
    b"0",
    b"-1",
    b"9" * 30,
    b"\\",
    b'"',
    b"[]",
    b"null",
    b"1e999",
    b"\xc2\xb2",
]


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        start, other = (draw(st.integers(0, len(data))) for _ in range(2))
        piece = data[other : other + draw(st.integers(1, 20))]
        patch = draw(st.sampled_from(NOISE) | st.binary(max_size=3) | st.just(piece))
        data = data[:start] + patch + data[start + draw(st.sampled_from([0, 1, 1, 4, 999])) :]
    return data


@pytest.mark.parametrize("suffix", sorted(FILES))
@settings(max_examples=100)
@given(data=st.data())
def test_damage_gives_only_our_error(tmp_path, suffix, data):
    (path := tmp_path / f"file{suffix}").write_bytes(data.draw(damaged(FILES[suffix])))
    with suppress(mp.Error):
        assert mp.load(path).outputs


@pytest.mark.parametrize("suffix", NETLIST_SUFFIXES)
def test_an_empty_file_is_refused(suffix):
    with pytest.raises(mp.Error, match="is empty"):
        read(b" \n", suffix)


@pytest.mark.parametrize("suffix", [".bench", ".pla", ".blif", ".aag"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(suffix, encoding):
    saved = NETLISTS[suffix].decode().replace("\n", " \r\n").encode(encoding)
    assert columns(read(saved, suffix.upper())) == columns(read(NETLISTS[suffix], suffix))
