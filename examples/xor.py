"""XOR as three McCulloch-Pitts neurons: compile it, run it and draw it."""

import mpcompile as mp

net = mp.compile("x1 xor x2")
print(net, "-", net.checked)
assert net.neurons == ("z1", "z2", "y")

patterns = [[0, 0], [0, 1], [1, 0], [1, 1]]
answers = mp.evaluate(net, patterns)[:, 0].tolist()
for (x1, x2), y in zip(patterns, answers, strict=True):
    print(f"{x1} xor {x2} = {y}")
assert answers == [0, 1, 1, 0]

mp.save(net, "xor.svg")
