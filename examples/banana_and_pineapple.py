"""A Hamming and a Hopfield network tell two fruits apart by shape, texture and weight."""

from itertools import product

import mpcompile as mp

fruit = [[-1, 1, -1], [-1, -1, 1]], ["banana", "pineapple"]
probes = list(product([1, -1], repeat=3))

hamming = mp.train(fruit, "hamming", probe=probes)
# Hand-set weights: the first unit is pulled to -1, and the other two push each other apart.
weights = [[0.2, 0, 0], [0, 0.6, -0.6], [0, -0.6, 0.6]]
hopfield = mp.train(fruit, "hopfield", "hagan", weights=weights, bias=[-0.9, 0, 0], probe=probes)

print(f"{'probe':14}{'Hamming':26}Hopfield")
for probe, first, second in zip(probes, hamming.recall, hopfield.recall, strict=True):
    print(f"{probe!s:14}{hamming.outcome(first):26}{hopfield.outcome(second)} {second.state}")
    assert first.winner == second.winner
    assert bool(first.tied) == (probe[1] == probe[2])
mp.save(hopfield, "hopfield.png")
