import pytest

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.wiring import Neuron, wire
from mpcompile.proof.checking import MiscompiledError, check_compiled


def conjunction(count, free=False):
    builder = CircuitBuilder()
    inputs = [builder.input(f"x{i}") for i in range(count)]
    value = inputs[0]
    for literal in inputs[1:]:
        value = builder.and_(value, literal)
    return builder.build({"y": value}, {"y": builder.xor(*inputs[:2])} if free else None)


def counting_neuron(count, threshold, **timing):
    names = [f"x{i}" for i in range(count)]
    return wire(names, [Neuron("y", [(x, 1) for x in names], threshold)], {"y": "y"}, **timing)


def test_few_inputs_are_proved_on_every_pattern():
    assert check_compiled(conjunction(20), counting_neuron(20, 20)) == (
        "proved on all 1,048,576 patterns"
    )


def test_many_inputs_are_proved_by_sweeping():
    assert check_compiled(conjunction(60), counting_neuron(60, 60)) == "proved by SAT sweeping"


@pytest.mark.parametrize("count", [2, 20, 60])
def test_a_threshold_one_too_low_is_caught(count):
    with pytest.raises(MiscompiledError):
        check_compiled(conjunction(count), counting_neuron(count, count - 1))


def test_dont_cares_may_go_either_way():
    assert check_compiled(conjunction(2, free=True), counting_neuron(2, 1)).startswith("proved")


def test_a_wrong_latency_is_caught():
    with pytest.raises(MiscompiledError):
        check_compiled(conjunction(2), counting_neuron(2, 2, latency=0))
