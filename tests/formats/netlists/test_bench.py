import pytest

import mpcompile as mp
from tests.formats.tools import abc, columns, needs_abc, read

PORTS = "INPUT(a)\nINPUT(b)\nOUTPUT(y)\n"


@pytest.mark.parametrize(
    ("gate", "bits"),
    [
        ("AND(a, b)", "0001"),
        ("nand ( a,b )", "1110"),
        ("Or(a, b)", "0111"),
        ("NOR(a, b)", "1000"),
        ("XOR(a, b, a)", "0101"),
        ("XNOR(a, b)", "1001"),
        ("NOT(a)", "1100"),
        ("BUFF(b) # same", "0101"),
        ("vdd", "1111"),
        ("gnd", "0000"),
    ],
)
def test_each_gate_has_its_truth_table(gate, bits):
    assert columns(read(f"{PORTS}y = {gate}", ".bench")) == {"y": bits}


@needs_abc
def test_the_look_up_tables_that_abc_writes_are_read(tmp_path):
    (tmp_path / "in.pla").write_text(
        ".i 3\n.o 3\n.ilb a b c\n.ob f g h\n10- 100\n--0 010\n011 100\n"
    )
    abc("read in.pla; strash; if -K 3; write_bench out.bench", tmp_path)
    assert "LUT" in (text := (tmp_path / "out.bench").read_text())
    assert columns(read(text, ".bench")) == {"f": "00011100", "g": "10101010", "h": "00000000"}


def test_a_flip_flop_starts_at_0_and_may_close_a_loop():
    circuit = read("INPUT(t)\nOUTPUT(q)\nq = DFF(d)\nd = XOR(q, t)", ".bench")
    assert columns(circuit, [[1], [0], [1], [1], [0]]) == {"q": "01101"}


def test_a_long_chain_may_be_written_backwards():
    chain = "".join(f"g{i} = NAND(g{i - 1}, b)\n" for i in range(20_000, 0, -1))
    circuit = read(f"{PORTS}y = BUF(g20000)\n{chain}g0 = BUF(a)", ".bench")
    assert columns(circuit) == {"y": "1011"}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("y = AND(a, c)", r"line 4: 'c' is used but never defined\n  y = AND\(a, c\)\n {13}\^"),
        ("", "line 3: 'y' is used but never defined"),
        ("y = NOT(a)\nunused = NOT(ghost)", "'ghost' is used but never defined"),
        ("y = NOT(a)\ny = NOT(b)", "line 5: 'y' is driven twice, here and on line 4"),
        ("a = NOT(b)", "'a' is driven twice"),
        ("y = AND(a, z)\nz = NOT(y)", "cycle with no latch runs through y, z"),
        ("y = NOT(a, b)", "NOT takes 1 input, not 2"),
        ("y = AND()", "AND takes 1 input or more"),
        ("y = LUT 0x18 (a, b)", "more rows than its inputs allow"),
        ("y = MAJ(a, b)", "there is no gate 'MAJ'"),
        ("y = AND(a, b", "line 4: this is no BENCH statement"),
        ("OUTPUT(y)", "'y' is listed twice"),
    ],
)
def test_a_wrong_netlist_is_refused_with_its_line(body, message):
    with pytest.raises(mp.Error, match=message):
        read(PORTS + body, ".bench")
