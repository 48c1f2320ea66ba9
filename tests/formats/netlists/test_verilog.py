import pytest

import mpcompile as mp
from mpcompile.formats.netlists import read_netlist
from tests.formats.tools import columns, read

TWO_MODULES = """module first(input a, output y); assign y = a; endmodule
module second(input p, output q); assign q = ~p; endmodule"""


def module(body, ports="input a, b, output reg y"):
    return f"module m({ports});\n{body}\nendmodule"


def test_bus_bits_go_from_left_to_right_of_the_declared_range():
    ports = "output [5:4] y, input [0:1] a, input [0:0] b, input unused"
    circuit = read(module("assign y = a + b;", ports), ".v")
    assert circuit.inputs == ("a[0]", "a[1]", "b[0]", "unused")
    assert columns(circuit) == {"y[5]": "0000001111111100", "y[4]": "0011110000111100"}


@pytest.mark.parametrize(
    ("body", "bits"),
    [
        ("wire bit = a | b; assign y = bit;", "0111"),
        ("logic t; always_comb t = a & b; assign y = t;", "0001"),
        ("integer i; always @* begin y = 0; if (a) for (i = 0; i < 3; i++) y ^= b; end", "0001"),
        ("always @* casez ({a, b}) 2'b1?: y = 1; 2'b01: y = 0; default: y = 'bx; endcase", "-011"),
        (
            "reg m[0:3]; initial begin m[0] = 0; m[1] = 1; m[2] = 1; end assign y = m[{a, b}];",
            "011-",
        ),
    ],
)
def test_verilog_has_its_own_meaning_and_x_is_a_dont_care(body, bits):
    assert columns(read(module(body), ".v")) == {"y": bits}


def test_registers_keep_their_initial_values_and_a_pattern_is_a_clock_cycle():
    body = "always @(posedge clk) if (reset) n <= 0; else n <= n + 1;"
    circuit = read(module(body, "input clk, reset, output reg [1:0] n = 2"), ".v")
    ticks = [[0, reset] for reset in (0, 0, 0, 1, 0, 0)]
    assert columns(circuit, ticks) == {"n[1]": "110000", "n[0]": "010101"}


def test_the_top_module_is_named_or_else_the_only_unused_one():
    assert columns(read(TWO_MODULES, ".v", "second")) == {"q": "10"}
    user = module("second s(a, t); first f(t, y);")
    assert columns(read(f"{TWO_MODULES}\n{user}", ".v")) == {"y": "1100"}
    with pytest.raises(mp.Error, match="first, second stand alone; pick one with --top"):
        read(TWO_MODULES, ".v")
    with pytest.raises(mp.Error, match="no module 'third'; there are first, second"):
        read(TWO_MODULES, ".v", "third")


def test_names_never_become_commands(tmp_path):
    (tmp_path / "gate.vh").write_text("assign y = a ^ b;")
    path = tmp_path / "-h; write_blif out.blif; $x.v"
    path.write_text(module('`include "gate.vh"'))
    assert columns(read_netlist(path)) == {"y": "0110"}
    with pytest.raises(mp.Error, match="no name of a module"):
        read_netlist(path, "m; write_blif out.blif")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("assign y = a &;", "line 2: syntax error"),
        ("assign y = a & bb;", "line 2: 'bb' is never driven"),
        ("assign yy = a;", "line 1: 'y' is never driven"),
        ("assign y = a; assign y = b;", "'y' is driven twice"),
        ("assign y = 1'bx;", "'y' is always x"),
        ("assign y = a === 1'bx;", "cannot test a signal for x"),
        ("assign y = a ? b : 1'bz;", "'y' can be z"),
        ("wire [1:0] c = {a, b}; assign y = c[2];", "line 2: .* out of bounds"),
        ("assign y = ~(y & a);", "cycle with no latch runs through y\n"),
        ("missing u(y, a);", "'missing' .* is not part of the design"),
        ("always @* if (a) y = b;", "line 2: 'y' is not always assigned, so it is a latch"),
        ("always @(posedge a, posedge b) if (b) y <= 0; else y <= ~y;", "reset asynchronously"),
        ("reg r; always @(posedge a) r <= ~r; always @(posedge b) y <= r;", "second clock"),
        ("always @(posedge (a & b)) y <= ~y;", "is no input"),
    ],
)
def test_what_has_no_one_meaning_is_refused(body, message):
    with pytest.raises(mp.Error, match=message):
        read(module(body), ".v")


@pytest.mark.parametrize(
    ("kind", "exponent", "power"),
    [
        ("", "2", lambda a, b: a**2),
        ("", "0", lambda a, b: 1),
        ("", "b", lambda a, b: a**b),
        ("signed", "3", lambda a, b: a**3),
        ("signed", "b", lambda a, b: int(a**b) if a or b >= 0 else None),
    ],
)
def test_a_power_is_that_of_whole_numbers(kind, exponent, power):
    ports = f"input {kind} [2:0] a, b, output [6:0] y"
    table = mp.table(read(module(f"assign y = a ** {exponent};", ports), ".v"))
    values = [*range(4), *(range(-4, 0) if kind else range(4, 8))]
    powers = [power(a, b) for a in values for b in values]
    for row, expected in zip(
        zip(*map(table.bits, table.outputs), strict=True), powers, strict=True
    ):
        assert "".join(row) == ("-" * 7 if expected is None else f"{expected % 128:07b}")


def test_a_chain_of_powers_needs_brackets():
    assert columns(read(module("/** note **/ assign y = (a**b)**1;"), ".v")) == {"y": "1011"}
    with pytest.raises(mp.Error, match="line 2: tools differ"):
        read(module("assign y = a ** b ** 2;"), ".v")
