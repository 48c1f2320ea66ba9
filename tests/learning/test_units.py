import pickle
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from tests.reference import every_pattern
from tests.strategies import DECIMALS

FOUR = [[1, 1], [1, 2], [2, -1], [2, 0], [-1, 2], [-2, 1], [-1, -1], [-2, -2]]
THRESHOLD_FUNCTIONS = {
    tuple(int(np.dot(weights, row) >= threshold) for row in every_pattern(4))
    for weights in product(range(-3, 4), repeat=4)
    for threshold in range(-8, 10)
}


def function(bits):
    names = [f"x{i + 1}" for i in range(len(bits).bit_length() - 1)]
    return mp.TruthTable(names, ["y"], [[bit] for bit in bits])


def by_hand(rows, targets, rule, convention, rate, weights, batch, limit):
    """The books' rules in plain fractions; the last weight is the bias or threshold."""
    seen = [weights]
    for epoch in range(1, limit + 1):
        first, wrong = weights, False
        for row, t in zip(rows, targets, strict=True):
            x = [*row, -1 if convention == "gurney" else 1]
            net = sum(w * v for w, v in zip(first if batch else weights, x, strict=True))
            if rule == "adaline":
                error = (
                    (t - net) * (2 if convention == "hagan" else 1) / (len(rows) if batch else 1)
                )
            elif convention == "fausett":
                error = t if t * net <= 0 else 0
            else:
                error = t - (1 if net >= 0 else -1)
            wrong |= error != 0
            weights = [w + rate * error * v for w, v in zip(weights, x, strict=True)]
        if rule == "perceptron" and not wrong:
            return weights, epoch, "solved"
        if rule == "adaline" and weights == first:
            return weights, epoch, "converged"
        if weights in seen:
            return weights, epoch, "cycle"
        seen.append(weights)
    return weights, limit, "max-epochs"


@given(
    st.lists(
        st.tuples(st.tuples(*[DECIMALS] * 5), st.sampled_from([-1, 1])), min_size=1, max_size=6
    ),
    st.sampled_from([("perceptron", False), ("adaline", False), ("adaline", True)]),
    st.sampled_from(["fausett", "hagan", "gurney"]),
    st.sampled_from([Fraction(1, 10), Fraction(1, 3), Fraction(1, 4), Fraction(1, 70)]),
    st.lists(DECIMALS, min_size=6, max_size=6),
)
def test_runs_equal_the_rules_worked_in_fractions(data, mode, convention, rate, start):
    (rows, targets), (rule, batch) = zip(*data, strict=True), mode
    offset = "threshold" if convention == "gurney" else "bias"
    settings = {"rate": rate, "weights": start[:-1], offset: start[-1], "tolerance": 0}
    run = mp.train((rows, targets), rule, convention, batch=batch, max_epochs=12, **settings)
    weights, epochs, stop = by_hand(rows, targets, rule, convention, rate, start, batch, 12)
    assert (run.epochs, run.stop) == (epochs, stop)
    expected = pytest.approx([float(weight) for weight in weights], rel=1e-12)
    assert [*run.weights, getattr(run, offset)] == expected
    assert [*run.history[-1].weights, run.history[-1][offset]] == expected


def test_exact_weights_keep_moving_where_doubles_would_stop():
    settings = {"rate": 0.1, "batch": True, "tolerance": 0, "max_epochs": 1000}
    assert mp.train("x1 and x2", "adaline", "hagan", **settings).stop == "max-epochs"
    assert mp.train("x1 and x2", "adaline", "hagan", exact=False, **settings).epochs < 200


def test_an_exercise_gets_all_the_epochs_that_it_asks_for():
    assert mp.train("a and b", "adaline", rate=0.1).stop == "converged"
    assert mp.train("a and b", "adaline", rate=0.1, max_epochs=90).epochs == 90


@pytest.mark.parametrize("rule", ["hebb", "perceptron", "adaline", "delta-sigmoid", "mlp"])
def test_a_constant_is_learned_from_no_inputs(rule):
    assert mp.verify(mp.train("1", rule), "1").equal


def test_thirds_stay_exact_and_long_runs_stay_short_in_digits():
    rows = [[1, 0], [0, 1], [1, 1]], [1, -1, 1]
    assert mp.train(rows, "adaline", rate=1, batch=True, max_epochs=1).exact_weights.tolist() == [
        [Fraction(2, 3), 0, Fraction(1, 3)]
    ]
    run = mp.train(rows, "adaline", rate="1/7", tolerance=0, max_epochs=1000)
    assert run.weights == pytest.approx([2, 0]) and run.stop == "max-epochs"
    assert max(weight.denominator.bit_length() for weight in run.exact_weights.flat) < 8000


def test_the_perceptron_learns_just_the_threshold_functions():
    assert len(THRESHOLD_FUNCTIONS) == 1882
    others = map(tuple, np.random.default_rng(0).integers(0, 2, (100, 16)).tolist())
    for bits in [*sorted(THRESHOLD_FUNCTIONS)[::19], *others]:
        run = mp.train(function(bits))
        assert run.stop == ("solved" if bits in THRESHOLD_FUNCTIONS else "cycle")
        assert run.correct == (bits in THRESHOLD_FUNCTIONS)


@pytest.mark.parametrize("convention", ["fausett", "hagan", "gurney"])
@pytest.mark.parametrize("rule", ["perceptron", "adaline", "delta-sigmoid"])
def test_defaults_learn_every_separable_function_of_two_inputs(rule, convention):
    for bits in product((0, 1), repeat=4):
        separable = bits not in ((0, 1, 1, 0), (1, 0, 0, 1))
        assert mp.train(function(bits), rule, convention).correct == separable


@pytest.mark.parametrize("size", [1e-3, 1, 1e4])
@pytest.mark.parametrize("rows", [10, 3000])
def test_adalines_default_rate_is_stable_at_any_size(size, rows):
    inputs = np.random.default_rng(1).normal(size=(rows, 2)).round(2) * size
    run = mp.train((inputs, inputs @ [2, -1]), "adaline", bias=None)
    assert run.stop == "converged" and run.weights == pytest.approx([2, -1], abs=0.02)


@pytest.mark.parametrize("batch", [False, True])
def test_the_largest_stable_rate_is_the_edge_of_divergence(batch):
    def train(rate):
        return mp.train("a and b", "adaline", "gurney", rate=rate, batch=batch, max_epochs=400)

    wild = train(50)
    assert wild.stop == "diverged" and f"rate is {wild.stable_rate:.4g}" in wild.reason
    assert np.isfinite(wild.weights).all()
    below, above = (train(round(wild.stable_rate * share, 3)) for share in (0.97, 1.03))
    assert below.mse < 1e3 and above.mse > 1e6
    assert "the rate must be below" in above.notes[0]


def test_overflow_within_an_epoch_leaves_finite_weights():
    inputs = np.random.default_rng(0).normal(size=(3000, 3)) * 100
    run = mp.train((inputs, inputs[:, 0]), "adaline", rate=1)
    assert run.stop == "diverged" and np.isfinite([*run.weights, run.bias, run.stable_rate]).all()


@pytest.mark.parametrize("rule", ["perceptron", "adaline", "delta-sigmoid", "hebb"])
def test_machine_code_gives_the_same_bits_as_python(rule):
    inputs = np.random.default_rng(2).normal(size=(70_000, 6))
    run = mp.train((inputs, inputs[:, 0] > inputs[:, 1]), rule, max_epochs=1)
    few = mp.train((inputs[:2000], inputs[:2000, 0] > inputs[:2000, 1]), rule, max_epochs=1)
    assert few.history[-1].weights == few.weights.tolist()
    assert rule == "hebb" or run.misclassified < 3000  # the large run has loaded numba


def test_a_large_boolean_table_is_still_exact_for_the_perceptron():
    settings = {"rate": 0.1, "weights": [0.3] * 9, "threshold": 0.7}
    source = "atleast(4, a, b, c, d, e, f, g, h, i)"
    runs = [mp.train(source, "perceptron", "gurney", exact=e, **settings) for e in (None, True)]
    assert not runs[0].settings.exact and runs[0].correct
    assert runs[0].exact_weights.tolist() == runs[1].exact_weights.tolist()


def test_order_and_encoding_are_the_users():
    def shown(**settings):
        return [row.inputs for row in mp.train("a and b", "hebb", **settings).history]

    assert shown(order="up", encoding="binary") == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (
        shown(order="10,11,00,01")
        == shown(order=[2, 3, 0, 1])
        == [[1, -1], [1, 1], [-1, -1], [-1, 1]]
    )
    assert sorted(shown(order="shuffle")) == shown(order="up")


def test_dont_cares_teach_nothing():
    values, care = [[0, 0], [1, 0], [1, 0], [0, 1]], [[1, 1], [1, 0], [1, 1], [0, 0]]
    run = mp.train(mp.TruthTable(["a", "b"], ["y", "z"], values, care), "hebb")
    assert len(run.data) == 3 and run.correct
    assert run.weights.tolist() == [[1, 1], [0, 2]] and run.bias.tolist() == [1, -2]


@pytest.mark.parametrize("labels", ["AABBCCDD", "AADDCCBB", "AABBDDCC", [7, 7, 3, 3, 5, 5, 1, 1]])
def test_two_units_sort_four_classes_however_they_are_named(labels):
    run = mp.train((FOUR, list(labels)))
    assert run.stop == "solved" and run.weights.shape == (2, 2)
    assert run.predict(FOUR).tolist() == list(labels)


def test_either_encoding_of_targets_works_when_no_convention_is_named():
    rows = every_pattern(2), [0, 0, 0, 1]
    for rule in ("perceptron", "adaline", "delta-sigmoid", "mlp"):
        for targets in ([0, 0, 0, 1], [-1, -1, -1, 1]):
            assert mp.train((rows[0], targets), rule).predict(rows[0]).tolist() == targets
    assert "teaches this rule nothing" in mp.train(rows, convention="fausett").notes[0]


def test_scaling_makes_unlike_columns_learnable():
    rows = [[34780, 7], [31252, 1], [39317, 2], [36000, 6]], [1, -1, -1, 1]
    assert not mp.train(rows, "adaline", max_epochs=200).correct
    assert mp.train(rows, "adaline", scale=True).predict(rows[0]).tolist() == rows[1]


def test_a_learned_function_takes_either_spelling_of_false():
    run = mp.train("a and b")
    assert (
        run.predict([[0, 1], [1, 1]]).tolist() == run.predict([[-1, 1], [1, 1]]).tolist() == [-1, 1]
    )


@pytest.mark.parametrize("rule", ["perceptron", "adaline", "mlp", "backprop-step", "associator"])
def test_runs_pickle_and_print_briefly(rule):
    run = mp.train("a or b", rule, progress=lambda stage, share: None)
    first = run.history[0]
    copy = pickle.loads(pickle.dumps(run))
    assert repr(copy) == repr(run) and len(repr(run)) < 100
    assert copy.history[0] == first and copy.predict([1, -1]) == run.predict([1, -1])


def test_progress_is_reported_each_epoch():
    shares = []
    mp.train("a and b", "adaline", rate=0.01, max_epochs=4, progress=lambda _, s: shares.append(s))
    assert shares == [0.25, 0.5, 0.75, 1]
