"""The curve that each arrow takes. A point is a complex number: x + y*1j."""

from itertools import pairwise
from typing import NamedTuple

from mpcompile.views.drawing.layout import TRACK, Layout
from mpcompile.views.drawing.shapes import LOOP_ROOM, WEIGHT_SIZE, text_width

_ARROW_LENGTH, _CORNER = 8, 9


class Route(NamedTuple):
    points: list[complex]  # a start, and then three points for each cubic Bézier piece
    tip: complex  # of the arrowhead
    label: complex  # the centre of the weight


def route(layout: Layout, index: int) -> Route:
    """Return the way of one of `layout.layers.arrows`."""
    source, target = layout.layers.arrows[index]
    shape, column, slot = layout.shapes[target], layout.layers.column[target], layout.slots[index]
    centre = complex(*layout.centre(target))
    beside_weight = complex(layout.weight_x[column], centre.imag + slot)
    if shape.is_round:
        heading = _unit(centre - beside_weight)
        tip = centre - heading * shape.half_width
    else:
        heading, tip = 1 + 0j, centre + complex(-shape.half_width, slot)
    end = tip - heading * _ARROW_LENGTH
    entry = end - heading * max(0, end.real - layout.entry[column]) / heading.real

    start = complex(*layout.centre(source)) + layout.shapes[source].half_width
    if layout.layers.is_feedback(source, target):
        points = _rounded([start, *_way_back(layout, source, target, entry), entry, end])
    else:
        points = _way_forward(layout, source, target, start)
        _curve(points, entry, heading)
        _line(points, end)

    width = 0 if shape.kind == "port" else text_width(layout.weights[index], WEIGHT_SIZE)
    clear = WEIGHT_SIZE / 2 + 2 + abs(heading.imag / heading.real) * width / 2
    is_under = shape.is_round and index in layout.lowest
    return Route(points, tip, beside_weight + (clear + 1 if is_under else -clear) * 1j)


def _way_forward(layout: Layout, source: int, target: int, start: complex) -> list[complex]:
    """Follow the source's lanes, and stop where the column before the target ends."""
    points, column = [start], layout.layers.column[source]
    for lane in layout.layers.track(source, target)[1:]:
        if abs(layout.y[lane] - points[-1].imag) > 0.1:
            _leave(points, layout.exit[column])
            _curve(points, complex(layout.entry[column + 1], layout.y[lane]), 1)
        column += 1
    _leave(points, layout.exit[column])
    return points


def _leave(points: list[complex], exit_x: float) -> None:
    """Run level until clear of the wider neurons and names of this column."""
    if exit_x - points[-1].real > _CORNER:
        _line(points, complex(exit_x, points[-1].imag))


def _way_back(layout: Layout, source: int, target: int, entry: complex) -> list[complex]:
    """Return the corners of a loop: under the neuron if it reads itself, else under them all."""
    first, last, y = layout.layers.column[target], layout.layers.column[source], layout.y[source]
    down = layout.exit[last] + TRACK
    if source == target:
        low = y + layout.shapes[source].reach - LOOP_ROOM
        return [complex(down, y), complex(down, low), complex(entry.real, low)]
    low = layout.foot + TRACK * layout.returns[source]
    down += TRACK * layout.descents[last][source]
    up = layout.entry[first] - TRACK * (layout.ascents[first][source] + 0.5)
    return [complex(down, y), complex(down, low), complex(up, low), complex(up, entry.imag)]


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _line(points: list[complex], end: complex) -> None:
    if step := (end - points[-1]) / 3:
        points += [end - 2 * step, end - step, end]


def _curve(points: list[complex], end: complex, heading: complex) -> None:
    """Arrive along `heading`. Branch off a lane level, and off a node at up to 45 degrees."""
    span = end - points[-1]
    pull = 0.45 * span.real
    rise = 0 if len(points) > 1 else max(-span.real, min(span.real, span.imag))
    departure = _unit(complex(span.real, rise)) * pull
    # An arrival steeper than the whole way would swing wide, so it is kept short.
    overshoot = abs(heading.imag * pull) > abs(span.imag) / 2 or heading.imag * span.imag < 0
    points += [points[-1] + departure, end - heading * (min(pull, 16) if overshoot else pull), end]


def _rounded(corners: list[complex]) -> list[complex]:
    points = corners[:1]
    for (before, corner), after in zip(pairwise(corners), corners[2:], strict=False):
        radius = min(_CORNER, abs(corner - before) / 2, abs(after - corner) / 2)
        back, ahead = _unit(before - corner) * radius, _unit(after - corner) * radius
        _line(points, corner + back)
        points += [corner + 0.45 * back, corner + 0.45 * ahead, corner + ahead]
    _line(points, corners[-1])
    return points
