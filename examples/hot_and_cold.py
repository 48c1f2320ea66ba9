"""McCulloch and Pitts' illusion: a brief touch of cold is felt as heat, a longer one as cold.

x1 is the receptor for heat and x2 that for cold.
"""

import mpcompile as mp

net = mp.compile("""
    heat = x1[t-1] or (x2[t-3] and not x2[t-2])
    cold = x2[t-1] and x2[t-2]
""")
print(net)
assert (net.neuron_count, net.latency) == (4, 0)

for touch, heat, cold in [
    ([1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]),
    ([1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0]),
]:
    felt = mp.evaluate(net, [[0, x2] for x2 in touch]).T.tolist()
    print(f"cold touch {touch}: heat {felt[0]}, cold {felt[1]}")
    assert felt == [heat, cold]

mp.save(net, "hot_and_cold.svg")
