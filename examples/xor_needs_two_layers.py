"""XOR fails on one layer, and passes on two: with a fixed first layer, or a learned one."""

import mpcompile as mp

XOR = "x1 xor x2"
for rule in ("hebb", "perceptron", "adaline"):
    run = mp.train(XOR, rule)
    print(f"{rule}: {run.reason}")
    assert not run.correct

associated = mp.train(XOR, "perceptron", association="x1 and x2")
print(f"perceptron behind an AND unit: {associated.reason}")
assert mp.verify(associated, XOR).equal

layered = mp.train(XOR, "mlp", hidden=2)
print(f"two hidden units: {layered.reason}; {layered.sharpening}")
assert mp.verify(layered, XOR).equal
mp.save(layered, "xor_regions.png")
mp.save(layered.network, "xor_learned.svg")
