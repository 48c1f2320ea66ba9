"""One bit of memory: a neuron that keeps itself firing from `s` until `r`."""

import mpcompile as mp

LATCH = "inputs: s, r; q = (s or q[t-1]) and not r"
s = [0, 1, 0, 0, 0, 0, 1, 1]
r = [0, 0, 0, 0, 1, 0, 1, 0]

# Two gates in the loop take two steps a pattern; one threshold neuron takes one.
for target, neurons in [("gates", 2), ("threshold", 1)]:
    net = mp.compile(LATCH, target)
    q = mp.evaluate(net, list(zip(s, r, strict=True)))[:, 0].tolist()
    print(f"{target}: {net}\n  q = {q}")
    assert q == [0, 1, 1, 1, 0, 0, 0, 1]
    assert net.neuron_count == net.period == neurons
