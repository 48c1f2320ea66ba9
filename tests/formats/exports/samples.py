"""Networks that every export is tried on."""

from fractions import Fraction
from random import Random

from hypothesis import strategies as st

from mpcompile.model.wiring import Neuron, wire
from tests.reference import step_network
from tests.strategies import DECIMALS

NAMES = [
    "</script>",
    "=1+1",
    'a"b',
    "module",
    "22",
    "a:b",
    "温度",
    "a b",
    "a_b",
    "#1",
    "x\\",
    "clk",
]
NAMES += ["a//b", "/*", "`define", "n1", "a[0]", "bias", "logic", "$x", " "]
HUGE = st.builds(lambda a, b: a * 10**30 + b, st.integers(-2, 2), st.integers(-2, 2))
NUMBERS = st.sampled_from([st.integers(-3, 3), DECIMALS, HUGE])


def oddly_named():
    """Each name is an input and an output, which is true if that input and not the next is."""
    neurons = [
        Neuron(f"{name}'", [(name, 1), (NAMES[(i + 1) % len(NAMES)], -1)], 1)
        for i, name in enumerate(NAMES)
    ]
    return wire(NAMES, neurons, {name: f"{name}'" for name in NAMES})


def at_the_threshold():
    """0.7 + 0.1 reaches 0.8, and NOT fires on all-zero input."""
    tenth = Fraction(1, 10)
    neurons = [
        Neuron("both", [("a", 7 * tenth), ("b", tenth)], 8 * tenth),
        Neuron("not_a", [(None, 2), ("a", -1)], 2),
        Neuron("neither", [("a", -1), ("b", -1)], 0),
    ]
    return wire(["a", "b"], neurons, {neuron.name: neuron.name for neuron in neurons})


def sprawling(count, inputs=10, feedback=False):
    """A sparse network whose neurons read from anywhere before them, or anywhere at all."""
    random, names = Random(0), [f"n{i}" for i in range(inputs + count)]
    neurons = [
        Neuron(
            names[i],
            [
                (names[random.randrange(len(names) if feedback else i)], weight)
                for weight in (2, -1, random.choice((-1, 1)))
            ],
            random.randint(0, 1),
            feedback and random.random() < 0.5,
        )
        for i in range(inputs, len(names))
    ]
    return wire(names[:inputs], neurons, {name: name for name in names[-20:]})


def random_rows(count, width):
    random = Random(1)
    return [[random.getrandbits(1) for _ in range(width)] for _ in range(count)]


def stepped_outputs(net, stimulus):
    return [[values[node] for node in net.output_nodes] for values in step_network(net, stimulus)]


def settled_outputs(net, patterns):
    steps = int(net.paths.depth.max()) + 2
    return [stepped_outputs(net, [row] * steps)[-1] for row in patterns]
