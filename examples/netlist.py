"""A four-bit adder from a netlist, under each target and timing."""

from itertools import product
from pathlib import Path

import mpcompile as mp

lines = [f"INPUT({word}{k})" for word in "ab" for k in range(4)]
lines += [f"OUTPUT({name})" for name in ("s0", "s1", "s2", "s3", "c3")]
lines += ["s0 = XOR(a0, b0)", "c0 = AND(a0, b0)"]
for k in range(1, 4):
    lines += [
        f"p{k} = XOR(a{k}, b{k})",
        f"s{k} = XOR(p{k}, c{k - 1})",
        f"g{k} = AND(a{k}, b{k})",
        f"t{k} = AND(p{k}, c{k - 1})",
        f"c{k} = OR(g{k}, t{k})",
    ]
netlist = Path("adder.bench")
netlist.write_text("\n".join(lines))

pairs = list(product(range(16), repeat=2))
patterns = [[word >> k & 1 for word in pair for k in range(4)] for pair in pairs]
for target, timing in product(["gates", "threshold"], ["stream", "hold"]):
    net = mp.compile(netlist, target, timing)
    sums = mp.evaluate(net, patterns) @ [1, 2, 4, 8, 16]
    assert sums.tolist() == [a + b for a, b in pairs]
    print(f"{target:9} {timing:6} {net.neuron_count:2} neurons, one sum every {net.period} steps")
