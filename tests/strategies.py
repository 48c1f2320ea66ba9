"""Random circuits and networks for property tests."""

from fractions import Fraction

from hypothesis import strategies as st

from mpcompile.model.builder import CircuitBuilder
from mpcompile.model.wiring import Neuron, wire

DECIMALS = st.integers(-30, 30).map(lambda tenths: Fraction(tenths, 10))


@st.composite
def circuits(draw, max_inputs=5, max_gates=20, max_latches=0):
    builder = CircuitBuilder()
    signals = [builder.input(f"x{i + 1}") for i in range(draw(st.integers(1, max_inputs)))]
    latches = [builder.latch(draw(st.booleans())) for _ in range(draw(st.integers(0, max_latches)))]
    signals += latches

    def pick():
        return draw(st.sampled_from(signals[::-1])) ^ draw(st.integers(0, 1))

    for _ in range(draw(st.integers(0, max_gates))):
        signals.append(draw(st.sampled_from([builder.and_, builder.xor]))(pick(), pick()))
    for latch in latches:
        builder.connect(latch, pick())
    return builder.build({f"y{i + 1}": pick() for i in range(draw(st.integers(1, 3)))})


@st.composite
def networks(draw, feedback=False, numbers=DECIMALS, max_inputs=4, max_neurons=7):
    inputs = [f"x{i + 1}" for i in range(draw(st.integers(1, max_inputs)))]
    names = [f"n{i + 1}" for i in range(draw(st.integers(1, max_neurons)))]
    neurons = []
    for i, name in enumerate(names):
        choices = st.sampled_from([*inputs, *(names if feedback else names[:i]), None])
        terms = [(s, draw(numbers)) for s in draw(st.lists(choices, max_size=5, unique=True))]
        neurons.append(Neuron(name, terms, draw(numbers), draw(st.booleans())))
    outputs = draw(st.lists(st.sampled_from(names[::-1]), min_size=1, max_size=3, unique=True))
    return wire(inputs, draw(st.permutations(neurons)), {name: name for name in outputs})
