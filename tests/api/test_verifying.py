import pickle
import random
import signal
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import mpcompile as mp
from mpcompile.model.wiring import Neuron, wire
from tests.reference import every_pattern, network_answers
from tests.strategies import networks

UNEVEN = "inputs: x1 x2\nboth = x1 + x2 >= 2\ny = x1 + x2 - 2*both >= 1\noutputs: y\n"
HEAT = """inputs: x1 x2
z2 = 2*x2 >= 2
z1 = 2*z2 - x2 >= 2
heat = 2*x1 + 2*z1 >= 2
cold = z2 + x2 >= 2
outputs: heat cold
"""
HEAT_FORMULA = "heat = x1[t-1] or (x2[t-3] and not x2[t-2]); cold = x2[t-1] and x2[t-2]"


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.mpn"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_a_counterexample_sets_out_the_sum():
    verdict = mp.verify("x1 or x2", weights=[1, 1], threshold=2)
    assert (verdict.equal, bool(verdict), verdict.wrong_rows) == (False, False, 2)
    assert verdict.counterexample == {"x1": 1, "x2": 0}
    assert "x1=1 x2=0: 1*1 + 1*0 = 1 < 2, so y=0, but x1 or x2 is 1" in str(verdict)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_every_kind_of_source_verifies_against_every_other(file):
    net = mp.compile("x1 and x2")
    kinds = [
        "not (not x1 or not x2)",
        sympy.And(*sympy.symbols("x1 x2")),
        mp.table("x1 and x2"),
        file("INPUT(x2)\nINPUT(x1)\nOUTPUT(y)\ny = AND(x1, x2)\n", "and.bench"),
        net,
        net.to_networkx(),
        mp.train("x1 and x2", rule="perceptron"),
    ]
    assert all(mp.verify(a, b).equal for a in kinds for b in kinds)
    assert all(mp.verify(a, "x1 and not x2").equal is False for a in kinds)


@pytest.mark.parametrize(
    "neuron",
    [
        {"weights": [0.7, 0.1], "threshold": 0.8},
        {"weights": "[0.7, 0.1]", "threshold": "0.8"},
        {"weights": "x2=1/3 x1=2/3", "bias": -1},
        {"weights": {"x1": 2**70, "x2": 1}, "threshold": 2**70 + 1},
        {"weights": "1,1", "bias": "−1", "encoding": "bipolar"},
    ],
)
def test_hand_set_numbers_are_exact(neuron):
    assert mp.verify("x1 and x2", **neuron).equal


def test_a_bipolar_neuron_is_explained_in_its_own_numbers():
    verdict = mp.verify("a and b", weights=[1, -1.5], bias=-1, encoding="bipolar")
    assert verdict.explanation == (
        "a=1 b=-1: 1*1 - 1.5*(-1) - 1 = 1.5 >= 0, so y=1, but a and b is -1",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either a second source, or weights"),
        ({"weights": [1, 1]}, "need a threshold or a bias"),
        ({"weights": [1], "bias": 0}, "got 1 weight for 2 inputs; give one for each of a, b"),
        ({"weights": "1,1/0", "bias": 0}, "the weight of b must be a number"),
        ({"weights": [1, float("nan")], "bias": 0}, "the weight of b must be a number"),
        ({"weights": {"a": 1, "c": 1}, "bias": 0}, "weights are for a, c"),
        ({"b": "a", "threshold": 1}, "go with weights"),
        ({"b": "a", "budget": -1}, "the budget is a whole number"),
        (
            {"b": "p and q"},
            "only the first has a, b, and only the second has p, q\n.*--by-position",
        ),
        ({"b": "y = a; z = b"}, "only the second has z"),
        ({"b": "p", "by_position": True}, "the first has 2 .a, b., and the second 1"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(mp.Error, match=message):
        mp.verify("a and b", **arguments)


def test_ports_match_by_name_unless_told_otherwise(file):
    swapped = file("inputs: b a\nc = a + b >= 2\ns = a - b >= 1\noutputs: c s\n")
    assert mp.verify("s = a and not b; c = a and b", swapped).equal
    assert mp.verify("s = a and not b; c = a and b", swapped, by_position=True).equal is False
    assert mp.verify("u = p and q; v = q and not p", swapped, by_position=True).equal


def test_an_input_that_one_side_lacks_must_not_matter():
    assert mp.verify("a", "a or (a and b)").equal
    assert mp.verify("a", "a or b").counterexample == {"a": 0, "b": 1}


def test_dont_cares_are_honoured_on_either_side():
    table = mp.TruthTable(["a", "b"], ["y"], [[0], [1], [1], [0]], [[1], [1], [1], [0]])
    assert mp.verify(table, "a or b").equal and mp.verify("a xor b", table).equal
    assert mp.verify(table, "a").counterexample == {"a": 0, "b": 1}


@given(networks(), st.data())
def test_one_changed_number_is_judged_as_brute_force_does(net, data):
    net = net.replace(latency=9, period=9)
    field = data.draw(st.sampled_from(["thresholds", *["weights"][: len(net.weights)]]))
    numbers = getattr(net, field).copy()
    numbers[data.draw(st.integers(0, len(numbers) - 1))] += data.draw(st.integers(-20, 20))
    changed, patterns = net.replace(**{field: numbers}), every_pattern(len(net.inputs))
    answers = zip(*(network_answers(n, patterns) for n in (net, changed)), strict=True)
    wrong = [row for row, (a, b) in zip(patterns, answers, strict=True) if a != b]
    verdict = mp.verify(net, changed)
    assert (verdict.equal, verdict.wrong_rows) == (not wrong, len(wrong))
    assert not wrong or [*verdict.counterexample.values()] in wrong


@given(networks(feedback=True, max_inputs=2, max_neurons=4), st.data())
def test_any_timing_is_judged_as_stepping_does(net, data):
    timing = st.fixed_dictionaries({"latency": st.integers(0, 4), "period": st.integers(1, 3)})
    pair = [net.replace(**data.draw(timing)) for _ in range(2)]
    verdict = mp.verify(*pair)
    if verdict.equal:
        rows = random.Random(0).choices(every_pattern(len(net.inputs)), k=40)
        first, second = (network_answers(n, rows)[:-4] for n in pair)
        assert first == second
    else:
        columns = (b if isinstance(b, list) else [b] for b in verdict.counterexample.values())
        rows = [*zip(*columns, strict=True)]
        assert network_answers(pair[0], rows) != network_answers(pair[1], rows)


def test_uneven_paths_are_never_simply_called_equal(file):
    verdict = mp.verify("x1 xor x2", file(UNEVEN))
    assert verdict.equal and verdict.summary.startswith("equal if each pattern is held for 2 steps")
    assert "x1 -> y takes 1 step, but x1 -> both -> y takes 2 steps" in verdict.timing[0]
    assert "a new pattern every step is too fast for it: x1=00 x2=01" in verdict.timing[1]


def test_a_stated_timing_that_the_paths_do_not_keep_is_wrong(file):
    verdict = mp.verify("x1 xor x2", path := file(UNEVEN + "period: 1"))
    rows = [*zip(*verdict.counterexample.values(), strict=True)]
    assert network_answers(mp.load(path), rows) != [[a ^ b] for a, b in rows]
    assert verdict.timing[0].startswith("the function is right once settled")
    assert verdict.timing[-1] == "it is right if it states latency: 2 and period: 2"


def test_a_bias_that_arrives_late_spoils_the_first_answer(file):
    late = file("inputs: x\non = 1 >= 1\ny = on - x >= 1\noutputs: y")
    verdict = mp.verify("not x", late)
    assert verdict.counterexample == {"x": [0]} and "right once settled" in verdict.timing[0]


def test_the_timing_that_would_be_right_is_suggested(file):
    assert mp.verify(HEAT_FORMULA, file(HEAT)).timing[-1].endswith("latency: 0 and period: 1")
    assert str(mp.verify(HEAT_FORMULA, file(HEAT + "latency: 0\nperiod: 1"))).startswith("equal: ")


def test_broken_rules_name_the_neuron(file):
    net = file("inputs: a b c\nu = a + 2*b >= 2\nv = a + b - 0.5*c >= 1\ny = u+v >= 1\noutputs: y")
    assert mp.verify("a or b", net).rules == (
        "u has unequal excitation: 1 from a, 2 from b",
        "v has inhibition that is not absolute: it can fire in spite of c, as 2 - 0.5 >= 1",
    )


def test_compiled_gates_keep_the_rules_and_the_timing():
    verdict = mp.verify("not (a xor b) or c", mp.compile("not (a xor b) or c").to_networkx())
    assert str(verdict) == "equal: proved on all 8 patterns"


def test_memory_gives_a_shortest_sequence_or_a_proof():
    verdict = mp.verify("q = s or q[t-1]", "q = s or s[t-1] or s[t-2]")
    assert (verdict.counterexample, verdict.depth) == ({"s": [1, 0, 0, 0]}, 3)
    assert mp.verify("y = x[t-40] and z[t-40]", mp.compile("y = x[t-40] and z[t-40]")).equal


def test_long_delays_cancel():
    assert mp.verify("y = x[t-9000] and z[t-8000]", "y = not (not x[t-9000] or not z[t-8000])")


def wide_neuron(weights, threshold):
    names = [f"x{i}" for i in range(len(weights))]
    return wire(names, [Neuron("y", [*zip(names, weights, strict=True)], threshold)], {"y": "y"})


def test_huge_weights_neither_overflow_nor_round():
    powers = [2**i for i in range(71)]
    edge = random.Random(3).getrandbits(71)
    verdict = mp.verify(wide_neuron(powers, edge), weights=powers, threshold=edge + 1)
    assert sum(bit << i for i, bit in enumerate(verdict.counterexample.values())) == edge
    assert mp.verify(wide_neuron(powers, edge), weights=powers, bias=Fraction(1, 2) - edge).equal


def test_a_majority_of_a_hundred_is_proved_and_disproved():
    majority = f"atleast(50, {', '.join(f'x{i}' for i in range(100))})"
    assert mp.verify(majority, weights=[2**70] * 100, threshold=50 * 2**70).equal
    assert mp.verify(majority, weights=[1] * 100, threshold=51).equal is False


def hard_pair():
    """They differ only where a subset of 100 random numbers has one exact sum."""
    generator = random.Random(4)
    weights = [generator.getrandbits(70) for _ in range(100)]
    return [wide_neuron(weights, sum(weights) // 2 + step) for step in (0, 1)]


def test_what_the_budget_cannot_settle_is_undecided():
    verdict = mp.verify(*hard_pair(), budget=20)
    assert verdict.equal is None and not verdict and "no proof" in verdict.summary


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_proof_cleanly(tmp_path):
    for name, net in zip("ab", hard_pair(), strict=True):
        mp.save(net, tmp_path / f"{name}.mpn")
    command = [sys.executable, "-m", "mpcompile", "verify", "a.mpn", "b.mpn", "--budget=999999999"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        process.stderr.readline()
        time.sleep(1.5)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert said.endswith("interrupted\n") and "Traceback" not in said
    assert process.returncode == 130


def test_a_small_job_loads_no_solver_and_starts_no_process():
    script = (
        "import sys, subprocess, mpcompile as mp; subprocess.Popen = None\n"
        "assert mp.verify('q = s or q[t-1]', mp.compile('q = s or q[t-1]', optimize=False))\n"
        "assert mp.verify('a or b', weights=[1, 1], threshold=1)\n"
        "assert not {'pysat', 'numba', 'scipy'} & set(sys.modules)"
    )
    assert not subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parent).returncode


def test_marks_say_how_to_mend_an_unreadable_answer(tmp_path):
    (sheet := tmp_path / "class.csv").write_text("name,answer\nA,y = x1 + x2 > 1\nB,p and q\n")
    first, second = mp.mark("x1 and x2", sheet)
    assert "a + b > 1 is a + b >= 2" in first.comment
    assert "--by-position" in second.comment
