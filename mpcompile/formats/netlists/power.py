"""Verilog's `**`, for which Yosys has no gates, and whose chains it groups from the wrong end."""

import re

from mpcompile.formats.lines import Lines

_COMMENT_OR_CHAIN = re.compile(
    r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?"""
    r"""|(\*\*\s*+(?:[\w'`$]|\[[^][]*+\]|\([^()]*+\))++\s*+\*\*)"""
)

# A template for `techmap`: square and multiply, but for exponent bits that are a constant 0.
# A negative exponent gives 0, but for the bases 1 and -1, and 0, which gives x (IEEE 1364-2005).
POWER = """
(* techmap_celltype = "$pow" *)
module mpcompile_power(A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTVAL_B_ = 0;
  localparam [B_WIDTH-1:0] MAY_BE_1 = ~_TECHMAP_CONSTMSK_B_ | _TECHMAP_CONSTVAL_B_;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  wire [Y_WIDTH-1:0] square [0:B_WIDTH], product [0:B_WIDTH];
  assign square[0] = {{Y_WIDTH{A_SIGNED ? A[A_WIDTH-1] : 1'b0}}, A};
  assign product[0] = 1;
  genvar i;
  for (i = 0; i < B_WIDTH; i = i + 1) begin
    if (MAY_BE_1 >> i + 1) assign square[i+1] = square[i] * square[i];
    if (MAY_BE_1[i]) assign product[i+1] = B[i] ? product[i] * square[i] : product[i];
    else assign product[i+1] = product[i];
  end

  if (B_SIGNED && MAY_BE_1[B_WIDTH-1])
    assign Y = !B[B_WIDTH-1] || A == 1 || (A_SIGNED && &A) ? product[B_WIDTH] : A ? 0 : 'bx;
  else
    assign Y = product[B_WIDTH];
endmodule
"""


def refuse_chained_powers(lines: Lines) -> None:
    for match in _COMMENT_OR_CHAIN.finditer(lines.text) if "**" in lines.text else ():
        if match[1]:
            number = lines.text.count("\n", 0, match.start()) + 1
            remedy = "write (a ** b) ** c, or a ** (b ** c)"
            raise lines.error(number, "tools differ on how a chain of ** is grouped", "", remedy)
