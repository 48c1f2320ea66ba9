from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mpcompile.model.table import all_patterns
from mpcompile.proof.certificate import find_certificate
from mpcompile.proof.separability import smallest_weights
from mpcompile.proof.separation import separate, weights_for


def check(certificate, patterns, fires):
    wanted = dict(zip(map(tuple, patterns.tolist()), fires.tolist(), strict=True))
    assert all(wanted[x] and n > 0 for x, n in certificate.firing.items())
    assert all(not wanted[x] and n > 0 for x, n in certificate.silent.items())
    firing, silent = (sum(n * np.array([*x, 1]) for x, n in g.items()) for g in certificate)
    assert firing.tolist() == silent.tolist()


def count_separable(inputs, functions):
    patterns, count = all_patterns(inputs), 0
    for fires in functions == 1:
        weights, threshold, _, certificate = separate(patterns, fires)
        if certificate:
            check(certificate, patterns, fires)
        else:
            assert ((patterns @ np.array(weights) >= threshold) == fires).all()
            count += 1
    return count


@pytest.mark.parametrize(("inputs", "known"), [(1, 4), (2, 14), (3, 104)])
def test_the_counts_of_threshold_functions_are_the_known_ones(inputs, known):
    assert count_separable(inputs, all_patterns(2**inputs)) == known


def test_four_inputs_have_1882_threshold_functions():
    cubes = all_patterns(16).astype(int).reshape(-1, 2, 2, 2, 2)
    steps = [np.diff(cubes, axis=axis).reshape(len(cubes), -1) for axis in range(1, 5)]
    unate = np.all([np.ptp(step, axis=1) < 2 for step in steps], axis=0)
    assert count_separable(4, all_patterns(16)[unate]) == 1882
    assert count_separable(4, all_patterns(16)[~unate][::200]) == 0


@given(st.lists(st.sampled_from([0, 1, None]), min_size=8, max_size=8), st.integers(1, 3))
def test_weights_are_the_smallest_that_a_search_finds(column, limit):
    rows = [i for i, value in enumerate(column) if value is not None]
    patterns, fires = all_patterns(3)[rows], np.array([column[i] for i in rows], bool)
    numbers = np.array([*product(*[range(-limit, limit + 1)] * 3, range(-9, 11))])
    works = numbers[((numbers[:, :3] @ patterns.T >= numbers[:, 3:]) == fires).all(axis=1)]
    least = min(((abs(w[:3]).sum(), abs(w[3])) for w in works), default=None)
    found = smallest_weights(patterns, fires, limit)
    assert least == (found and (sum(map(abs, found[0])), abs(found[1])))


def test_a_comparator_of_sixteen_inputs_needs_powers_of_two():
    patterns = all_patterns(16)
    powers = 2 ** np.arange(7, -1, -1)
    fires = patterns[:, :8] @ powers > patterns[:, 8:] @ powers
    assert smallest_weights(patterns, fires) == ((*powers, *-powers), 1)
    assert smallest_weights(patterns, fires, max_weight=127) is None


def test_xor_is_explained_in_words():
    assert str(find_certificate(all_patterns(2), np.array([0, 1, 1, 0], bool))) == (
        "01 and 10 must fire, 00 and 11 must not, yet both pairs add up to (1, 1)"
    )


def test_a_certificate_may_need_more_than_pairs():
    patterns = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [1, 1, 1]], np.uint8)
    assert str(find_certificate(patterns, np.arange(5) < 3)) == (
        "100, 010 and 001 must fire, 000 (twice) and 111 must not, "
        "yet both groups of 3 add up to (1, 1, 1)"
    )


@pytest.mark.parametrize("share", [1, 0.01])
def test_wide_functions_get_a_certificate(share):
    patterns = all_patterns(14)[np.random.default_rng(0).random(2**14) < share]
    fires = (patterns[:, :7].sum(axis=1) > 3) & (patterns[:, 7:].sum(axis=1) > 3)
    check(certificate := find_certificate(patterns, fires), patterns, fires)
    assert share < 1 or "both pairs" in str(certificate)


@pytest.mark.parametrize(
    ("column", "threshold", "size"),
    [
        ([0, 0, 0, 1], 3, 3),
        ([0, 0, 0, 1], 1, 1),
        ([0, 1, 1, 1], Fraction(5, 2), 6),
        ([1, 1, 1, 0], -2, 3),
        ([1, 0, 0, 0], 0, 2),
        ([0, 0, 0, 1], 2**70, None),
        ([0, 0, 0, 1], Fraction(1, 10**30), None),
    ],
)
def test_weights_are_found_for_a_given_threshold(column, threshold, size):
    patterns = all_patterns(2).astype(int)
    a, b = weights_for(patterns, np.array(column, bool), threshold)
    assert [total >= threshold for total in (0, b, a, a + b)] == column
    assert size in (None, abs(a) + abs(b))


@pytest.mark.parametrize(("column", "threshold"), [([0, 0, 0, 1], 0), ([1, 1, 1, 0], 0)])
def test_some_thresholds_admit_no_weights(column, threshold):
    assert weights_for(all_patterns(2).astype(int), np.array(column, bool), threshold) is None
