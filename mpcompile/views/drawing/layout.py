"""Where everything stands. Lengths are in points, with y growing downwards."""

from collections import defaultdict
from math import inf

from mpcompile.model.network import Network
from mpcompile.views.drawing.heights import heights
from mpcompile.views.drawing.layers import Layers
from mpcompile.views.drawing.shapes import MAX_SLANT, WEIGHT_SIZE, number_text, shapes, text_width

TRACK = 9  # between the parallel lines of feedback
_LANE_REACH, _ARROW_ROOM, _MIN_GAP, _MAX_GAP = 6, 20, 56, 170


class Layout:
    """Between two columns the connections first cross, and then run side by side to their neuron.

    Weights stand on that last stretch, where each connection has a slot to itself. So no weight
    touches another weight or another connection, however dense the network.
    """

    def __init__(self, net: Network, columns: list[int]) -> None:
        self.layers = layers = Layers(net, columns)
        self.shapes = shapes(net, columns)
        self.weights = [number_text(net, weight) for weight in net.weights.tolist()]
        lanes = len(layers.column) - layers.first_lane
        reach = [shape.reach for shape in self.shapes] + [_LANE_REACH] * lanes
        self.y = heights(layers, reach)
        self.foot = max(self.y[row[-1]] + reach[row[-1]] for row in layers.rows if row)
        self._number_feedback()
        self._space_columns()
        self._assign_slots()

    @property
    def bottom(self) -> float:
        return self.foot + TRACK * (len(self.returns) + 1)

    def centre(self, vertex: int) -> tuple[float, float]:
        column = self.layers.column[vertex]
        if column == len(self.x) - 1:  # the names of the outputs line up on the left
            return self.entry[column] + self.shapes[vertex].half_width, self.y[vertex]
        return self.x[column], self.y[vertex]

    def _number_feedback(self) -> None:
        """Give each neuron that feeds back a line under the picture, and lines down and up to it.

        Lines are numbered from the inside out, so that short loops nest within long ones.
        """
        column = self.layers.column
        loops = [(s, t) for s, t in self.layers.arrows if s != t and self.layers.is_feedback(s, t)]
        loops.sort(key=lambda loop: (column[loop[0]] - column[loop[1]], -self.y[loop[0]]))
        self.returns: dict[int, int] = {}
        self.descents: dict[int, dict[int, int]] = defaultdict(dict)  # by column, then source
        self.ascents: dict[int, dict[int, int]] = defaultdict(dict)
        for source, target in loops:
            for lines in self.returns, self.descents[column[source]], self.ascents[column[target]]:
                lines.setdefault(source, len(lines) + 1)

    def _space_columns(self) -> None:
        """Set, per column, the x of its `entry`, of its `weight_x`, its own and its `exit`."""
        layers, last = self.layers, len(self.layers.rows) - 1
        widest = [0.0] * (last + 1)
        for (_, target), text in zip(layers.arrows, self.weights, strict=False):
            column = layers.column[target]
            widest[column] = max(widest[column], text_width(text, WEIGHT_SIZE))
        self.entry, self.weight_x, self.x, self.exit = ([0.0] * (last + 1) for _ in range(4))
        for column, row in enumerate(layers.rows):
            own = [self.shapes[vertex] for vertex in row if vertex < layers.first_lane]
            half = max((max(s.half_width, text_width(s.name) / 2 - 8) for s in own), default=0)
            if column:
                drops = [abs(self.y[a] - self.y[b]) for b in row for a in layers.left[b]]
                gap = min(_MAX_GAP, _MIN_GAP + 0.25 * max(drops, default=0))
                lines = len(self.descents[column - 1]) + len(self.ascents[column])
                self.entry[column] = self.exit[column - 1] + gap + TRACK * lines
            self.weight_x[column] = self.entry[column] + widest[column] / 2 + 4
            self.x[column] = self.entry[column] + widest[column] + 8 + _ARROW_ROOM + half
            self.exit[column] = self.x[column] + half

    def _assign_slots(self) -> None:
        """Set, per arrow, how far below its neuron's centre it passes its weight."""
        layers, arriving = self.layers, defaultdict(list)
        for index, (source, target) in enumerate(layers.arrows):
            if layers.is_feedback(source, target):
                start = inf, 0 if source == target else -self.ascents[layers.column[target]][source]
            else:
                start = self.y[layers.approach(source, target)], 0
            arriving[target].append((start, index))
        self.slots = [0.0] * len(layers.arrows)
        self.lowest = {max(arrows)[1] for arrows in arriving.values() if len(arrows) > 1}
        for target, arrows in arriving.items():
            arrows.sort()
            drops = [y - self.y[target] for (y, _), _ in arrows]
            for (_, index), slot in zip(arrows, self._slots(target, drops), strict=True):
                self.slots[index] = slot

    def _slots(self, target: int, drops: list[float]) -> list[float]:
        """Keep a pair of arrows straight if that leaves them room; else space arrows evenly."""
        shape, middle = self.shapes[target], (len(drops) - 1) / 2
        if shape.is_round and len(drops) == 2:
            column, most = self.layers.column[target], MAX_SLANT * shape.pitch
            x = self.x[column]
            share = (x - self.weight_x[column]) / (x - self.exit[column - 1])
            upper, lower = (max(-most, min(most, drop * share)) for drop in drops)
            if lower - upper > 0.7 * shape.pitch:
                return [upper, lower]
            middle = 0 if drops[0] > -1 else 1 if drops[1] < 1 else middle  # the nearer runs level
        return [(place - middle) * shape.pitch for place in range(len(drops))]
