import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp

FRUIT = [[-1, 1, -1], [-1, -1, 1]], ["banana", "pineapple"]
PATTERNS = st.lists(st.sampled_from([-1, 1]), min_size=6, max_size=6)


@given(st.lists(PATTERNS, min_size=1, max_size=5), PATTERNS, st.booleans())
def test_hamming_finds_the_nearest_pattern_or_a_tie(stored, probe, binary):
    distances = (np.array(stored) != probe).sum(axis=1)
    nearest = np.flatnonzero(distances == distances.min()).tolist()
    if binary and -1 in np.array(stored):
        stored, probe = np.maximum(stored, 0), np.maximum(probe, 0)
    recall = mp.train((stored, None), "hamming", probe=probe, max_epochs=60).recall[0]
    assert recall.scores == (2 * (6 - distances)).tolist()
    assert recall.tied == (nearest if len(nearest) > 1 else [])
    assert recall.winner == (nearest[0] if len(nearest) == 1 and distances.min() < 6 else None)


def test_a_tie_is_named_and_never_won():
    run = mp.train(FRUIT, "hamming", probe=[1, 1, 1], max_epochs=3000)
    assert run.outcome(run.recall[0]) == "tie: banana, pineapple"
    assert run.recall[0].stop == "max-epochs"
    assert run.predict([[1, 1, 1], [1, 1, -1]]) == [None, "banana"]


@given(st.lists(PATTERNS, min_size=1, max_size=3), PATTERNS)
def test_hopfield_ends_where_no_unit_would_change(stored, probe):
    run = mp.train((stored, None), "hopfield", probe=probe)
    state = np.array(run.recall[0].state)
    weights = sum(np.outer(row, row) - np.eye(6) for row in stored)
    assert run.recall[0].stop == "converged" and ((probe + weights @ state) * state >= 0).all()


@pytest.mark.parametrize("convention", ["fausett", "hagan"])
@pytest.mark.parametrize("size", [40, 200])
def test_hopfield_mends_a_damaged_pattern(convention, size):
    stored = np.random.default_rng(0).choice([-1, 1], (3, size))
    damaged = stored * np.where(np.arange(size) % 8, 1, -1)
    run = pickle.loads(pickle.dumps(mp.train((stored, None), "hopfield", convention)))
    assert run.correct and (run.predict(damaged) == stored).all()


def test_an_overfull_hopfield_network_says_so():
    run = mp.train((np.random.default_rng(0).choice([-1, 1], (30, 20)), None), "hopfield")
    assert not run.correct and "hold only about 3" in run.notes[0]


def test_the_associator_without_targets_recalls_its_inputs():
    run = mp.train(([[0.6, 0.8], [-0.8, 0.6]], None), "associator", probe=[[0.6, 0.8]])
    assert run.weights.tolist() == [[1, 0], [0, 1]] and run.outputs.tolist() == [[0.6, 0.8]]
