import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.mlp.marquardt import damped_step
from mpcompile.learning.mlp.objective import Objective
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.preparing import array_data
from mpcompile.learning.settings import OPTIMIZERS, Settings
from tests.reference import every_pattern, network_answers

X = np.linspace(-2, 2, 21)
SINE = X, 1 + np.sin(np.pi * X / 2)


def forward(run, inputs):
    values = np.reshape(inputs, (len(inputs), -1))
    for weights, bias in zip(run.weights[:-1], run.bias[:-1], strict=True):
        nets = values @ weights.T + bias
        values = np.tanh(nets) if run.settings.activation == "tanh" else 1 / (1 + np.exp(-nets))
    return values @ run.weights[-1].T + run.bias[-1]


@given(
    st.lists(st.integers(1, 4), min_size=3, max_size=5),
    st.sampled_from(["tanh", "logistic"]),
    st.booleans(),
    st.sampled_from([3, 60]),  # fewer errors than weights, and more
    st.integers(0, 99),
)
def test_derivatives_agree_with_finite_differences(sizes, activation, hinge, count, seed):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(count, sizes[0])), rng.choice([-1, 1], (count, sizes[-1]))
    data, layers = array_data(*rows, Settings("mlp")), Layers(sizes, activation)
    objective = Objective(data, Ranges(data, scale=False), hinge)
    point = objective.at(layers, rng.normal(size=layers.size))
    pairs = [
        (objective.at(layers, point.vector + step), objective.at(layers, point.vector - step))
        for step in 1e-6 * np.eye(layers.size)
    ]
    slopes = [(up.loss - down.loss) / 2e-6 for up, down in pairs]
    assert objective.gradient(layers, point) == pytest.approx(slopes, abs=1e-6)
    counted = point.errors != 0
    moves = np.array([(up.values[-1] - down.values[-1])[counted] / 2e-6 for up, down in pairs])
    step = np.linalg.solve(moves @ moves.T + 2 * np.eye(layers.size), moves @ point.errors[counted])
    if counted.any():
        assert damped_step(objective, layers, point)(2) == pytest.approx(step, abs=1e-6)


@pytest.mark.parametrize(
    ("source", "settings", "first", "span"),
    [
        ("x1 xor x2", {"rate": 0.1, "goal": 0.005}, 495, (371, 495)),
        (SINE, {"rate": 0.2, "goal": 0.005}, 4600, (2864, 4896)),
        (SINE, {"rate": 1, "momentum": 0.9, "goal": 0.005}, 975, (496, 1045)),
        (SINE, {"optimizer": "conjugate-gradient", "goal": 0.005}, 34, (22, 41)),
        (SINE, {"optimizer": "conjugate-gradient", "goal": 0.0005}, 76, (56, 148)),
    ],
)
def test_iteration_counts_are_the_reference_ones(source, settings, first, span):
    seeds = (0, 1, 8) if first > 4000 else range(10)  # of the slowest, the two ends of the range
    runs = [mp.train(source, "mlp", hidden=20, seed=seed, **settings) for seed in seeds]
    assert all(run.stop == "solved" and run.mse <= settings["goal"] for run in runs)
    slack = 0.1 if "optimizer" in settings else 0  # a line search feels the last bit of a sum
    assert runs[0].epochs == pytest.approx(first, rel=slack)
    assert all(span[0] * (1 - slack) <= run.epochs <= span[1] * (1 + slack) for run in runs)


def test_the_default_learns_functions_of_four_inputs():
    parity = [sum(row) % 2 for row in every_pattern(4)]
    for bits in [parity, [0] * 16, *np.random.default_rng(0).integers(0, 2, (200, 16))]:
        run = mp.train(mp.TruthTable("abcd", ["y"], np.reshape(bits, (16, 1))), "mlp")
        outputs = forward(run, np.where(every_pattern(4), 1, -1))[:, 0]
        assert run.stop == "solved" and (outputs >= 0).tolist() == list(map(bool, bits))


@pytest.mark.parametrize(("width", "hidden"), [(2, 2), (6, 12), (8, 8), (4, [6, 3])])
def test_parity_is_learned_from_every_start(width, hidden):
    source = " xor ".join(f"x{i}" for i in range(width))
    assert all(mp.train(source, "mlp", hidden=hidden, seed=seed).correct for seed in range(4))


@pytest.mark.parametrize("convention", ["fausett", "gurney"])
@pytest.mark.parametrize("settings", [{"batch": False}, *({"optimizer": o} for o in OPTIMIZERS)])
def test_every_optimiser_learns_xor_with_its_defaults(settings, convention):
    assert mp.train("a xor b", "mlp", convention, **settings).correct


def test_restarts_leave_a_local_minimum():
    def train(seed, **settings):
        return mp.train("a xor b xor c xor d", "mlp", hidden=4, seed=seed, **settings)

    stuck = next(run for seed in range(99) if not (run := train(seed, restarts=0)).correct)
    assert stuck.stop == "converged" and "local minimum" in stuck.notes[0]
    freed = train(stuck.settings.seed)
    assert freed.correct and freed.restarts and len(freed.curves["training"]) == freed.epochs + 1


def test_a_hopeless_size_ends_and_says_so():
    run = mp.train("a xor b", "mlp", hidden=1)
    assert run.stop == "converged" and run.misclassified


def test_contradictory_rows_do_not_grow_the_network_without_end():
    bits = np.random.default_rng(0).integers(0, 2, (400, 4))
    run = mp.train((bits[:, :3], bits[:, 3]), "mlp", restarts=20)
    assert run.stop == "converged" and run.settings.hidden[0] < 12


def test_weights_apply_to_the_users_own_numbers():
    inputs = np.column_stack([30_000 + 4000 * X, np.full(21, 7)])
    targets = np.column_stack([1e6 * SINE[1], 5e5 * X**2])
    run = mp.train((inputs, targets), "mlp")
    assert run.stop == "solved" and run.predict(inputs) == pytest.approx(targets, abs=5e4)
    assert forward(run, inputs) == pytest.approx(run.predict(inputs))
    assert run.curves["training"][-1] == pytest.approx(run.mse)


def test_early_stopping_keeps_the_weights_that_tested_best():
    noisy = X, SINE[1] + np.random.default_rng(0).normal(0, 0.3, 21)
    clean = X + 0.1, 1 + np.sin(np.pi * (X + 0.1) / 2)
    run = mp.train(noisy, "mlp", hidden=20, test=clean)
    assert run.stop == "early-stop" and run.test_mse == pytest.approx(run.curves["test"].min())
    overfitted = mp.train(noisy, "mlp", hidden=20, test=clean, patience=0)
    assert overfitted.mse < run.mse and overfitted.test_mse > 2 * run.test_mse


def test_classes_are_told_apart_on_rows_held_back():
    points = np.random.default_rng(0).uniform(-3, 3, (400, 2))
    rings = np.array(["in", "mid", "out"])[np.digitize(np.hypot(*points.T), [1.5, 2.5])]
    run = mp.train((points, rings), "mlp", test=0.25)
    assert (len(run.data), len(run.test)) == (300, 100) and run.test_misclassified < 10
    assert run.predict([[0, 0], [2, 0], [2.5, 2.5]]).tolist() == ["in", "mid", "out"]


def test_whole_numbers_are_classes_on_request():
    rows = np.repeat([0.5, 1.5, 2.5], 3), np.repeat([7, 2, 4], 3)
    assert "set decode" in mp.train(rows, "mlp").notes[-1]
    assert mp.train(rows, "mlp", decode=True).predict([0.5, 2.5]).tolist() == [7, 4]


def test_a_rate_too_high_diverges_without_nan():
    run = mp.train(SINE, "mlp", rate=50)
    assert run.stop == "diverged" and np.isfinite([run.mse, *run.weights[0].flat]).all()


def test_the_seed_decides_the_run():
    first, again, other = (mp.train("a xor b", "mlp", seed=s).weights[0] for s in (1, 1, 2))
    assert (first == again).all() and (first != other).all()


@pytest.mark.parametrize("convention", ["fausett", "gurney"])
@pytest.mark.parametrize("settings", [{}, {"activation": "logistic"}, {"hidden": [6, 4]}])
def test_step_units_compute_what_the_mlp_does(settings, convention):
    for seed in range(3):
        run = mp.train("s = a ^ b ^ c; k = maj(a, b, c)", "mlp", convention, seed=seed, **settings)
        expected = [[sum(row) % 2, sum(row) // 2] for row in every_pattern(3)]
        assert network_answers(run.network, every_pattern(3)) == expected


def test_xor_on_two_hidden_units_always_gives_two_step_units():
    for seed in range(20):
        network = mp.train("a xor b", "mlp", hidden=2, seed=seed).network
        assert network.neuron_count == 3
        assert network_answers(network, every_pattern(2)) == [[0], [1], [1], [0]]


def test_sharpening_says_when_it_changes_the_function():
    run = mp.train("a xor b xor c xor d xor e", "mlp", hidden=3)  # too few step units for it
    with pytest.warns(UserWarning, match=r"change the MLP's function, on \d+ of 32 rows"):
        answers = network_answers(run.network, every_pattern(5))
    wrong = sum(bit != sum(row) % 2 for (bit,), row in zip(answers, every_pattern(5), strict=True))
    assert run.correct and wrong == run.sharpening.changed > 0
