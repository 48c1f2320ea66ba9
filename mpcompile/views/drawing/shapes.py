"""What each node looks like, and the room that it needs. Lengths are in points."""

from typing import NamedTuple
from unicodedata import east_asian_width

from mpcompile.model.network import BIAS, Network
from mpcompile.model.numbers import decimal_text

FONT_SIZE, WEIGHT_SIZE = 14, 12
MAX_SLANT = 1.2  # in pitches: how far from level one of a pair of arrows may pass its weight
LOOP_ROOM = 10  # under a neuron that reads itself
_MAX_ROUND_FANIN, _MAX_RADIUS = 4, 28
_NAME_ROOM, _MAX_LETTERS = 20, 60


class Shape(NamedTuple):
    kind: str  # input, bias, neuron, relay or port (the name of an output)
    text: str  # inside it
    name: str  # above it
    half_width: float
    half_height: float
    is_round: bool = False
    pitch: float = 0  # between the connections that arrive
    reach: float = 0  # above and below its centre, for all that belongs to it


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """Estimate a width, so that the layout does not depend on the fonts of this machine."""
    return size * sum(1 if east_asian_width(c) in "WF" else _letter_width(c) for c in text)


def _letter_width(letter: str) -> float:
    return 0.95 if letter in "mwMW@%" else 0.74 if letter.isupper() else 0.64


def shortened(text: str) -> str:
    half = _MAX_LETTERS // 2
    return text if len(text) <= _MAX_LETTERS else f"{text[:half]}…{text[-half:]}"


def number_text(net: Network, scaled: int) -> str:
    return shortened(decimal_text(scaled, net.places))


def shapes(net: Network, columns: list[int]) -> list[Shape]:
    """Return the shapes of the nodes, and then those of the outputs' names."""
    found = [_box("bias", "1", "bias"), *(_box("input", name) for name in net.inputs)]
    last, carriers = max(columns), dict(zip(net.outputs, net.output_nodes.tolist(), strict=True))
    carrying = set(carriers.values())
    for node, (sources, weights, threshold) in enumerate(net.rows(), net.first_neuron):
        name = net.names[node]
        if carriers.get(name) == node and columns[node] == last:
            name = ""  # it stands right beside, as the name of the output
        name = shortened(name)
        if net.initial[node - net.first_neuron]:
            name = f"{name} starts at 1".lstrip()
        copies = len(sources) == 1 and sources[0] not in (BIAS, node)
        kind = "relay" if copies and 0 < threshold <= weights[0] else "neuron"
        text = number_text(net, threshold)
        labels = [number_text(net, weight) for weight in weights]
        shape = _neuron(kind, text, name, labels, node in carrying)
        found.append(shape._replace(reach=shape.reach + LOOP_ROOM * (node in sources)))
    return found + [_box("port", name) for name in net.outputs]


def _box(kind: str, text: str, name: str = "") -> Shape:
    text = shortened(text)
    reach = 27 + 12 * bool(name)
    return Shape(kind, text, name, max(16, text_width(text) / 2 + 7), 14, reach=reach)


def _neuron(kind: str, text: str, name: str, weights: list[str], is_output: bool) -> Shape:
    """A neuron is round, unless it has too many connections or digits for a small circle."""
    fanin = len(weights)
    radius = max(12 if kind == "relay" else 18, text_width(text) / 2 + 6)
    is_round = fanin <= _MAX_ROUND_FANIN and radius <= _MAX_RADIUS
    pitch = 20 if not is_round else 26 if fanin < 4 else 30
    half_height = radius if is_round else max(18, (fanin + 0.4) * pitch / 2)
    ring = 4 * is_output
    reach = half_height + ring + _NAME_ROOM
    if is_round and fanin > 1:  # the weights fan out, and a wide one stands off its sloping line
        label = 1.5 * WEIGHT_SIZE + 0.7 * max(text_width(w, WEIGHT_SIZE) for w in weights)
        reach = max(reach, max(MAX_SLANT, (fanin - 1) / 2) * pitch + label)
    return Shape(kind, text, name, radius + ring, half_height + ring, is_round, pitch, reach)
