import random

import numpy as np

import mpcompile as mp
from mpcompile.model.table import all_patterns
from mpcompile.model.wiring import Neuron, wire
from mpcompile.proof.rounding import rounded


def test_rounding_never_changes_an_answer():
    generator, patterns, changed = random.Random(0), all_patterns(6).astype(int), 0
    for _ in range(500):
        noise = generator.choice([20, 150, 500])
        weights = [
            1000 * generator.randint(-3, 3) + generator.randint(-noise, noise) for _ in "abcdef"
        ]
        threshold = generator.randint(-5000, 5000)
        neuron = Neuron("y", [*zip("abcdef", weights, strict=True)], threshold)
        net = rounded(wire("abcdef", [neuron], {"y": "y"}))
        fires = patterns @ net.weights >= net.thresholds[0]
        assert (fires == (patterns @ weights >= threshold)).all()
        changed += net.weights.tolist() != weights
    assert changed > 100


def test_a_trained_majority_of_101_inputs_is_proved():
    majority = f"atleast(51, {', '.join(f'x{i}' for i in range(101))})"
    weights = np.random.default_rng(0).uniform(0.99, 1.01, (1, 101))
    assert mp.verify(majority, weights=weights, bias=np.array([-50.5])).equal
