"""Adding numbers of any length, a bit a pattern, lowest first, with the carry kept in a loop."""

import mpcompile as mp

ADDER = """
    sum = a xor b xor carry[t-1]
    carry = majority(a, b, carry[t-1])
    outputs: sum
"""
a, b = 1943, 1958

for target in ("gates", "threshold"):
    net = mp.compile(ADDER, target)
    bits = mp.evaluate(net, [[a >> k & 1, b >> k & 1] for k in range(12)])[:, 0].tolist()
    total = sum(bit << k for k, bit in enumerate(bits))
    print(f"{target}: {net}\n  {a} + {b} = {total}")
    assert total == a + b
