"""Three bits that count the patterns in which `tick` is 1."""

import numpy as np

import mpcompile as mp

net = mp.compile("""
    b0 = b0[t-1] xor tick
    b1 = b1[t-1] xor (tick and b0[t-1])
    b2 = b2[t-1] xor (tick and b0[t-1] and b1[t-1])
""")
ticks = np.array([1, 1, 0, 1, 1, 1, 0, 0, 1, 1, 1, 1])
counts = mp.evaluate(net, ticks[:, None]) @ [1, 2, 4]
print(net, f"tick  {ticks}", f"count {counts}", sep="\n")
assert (counts == ticks.cumsum() % 8).all()
