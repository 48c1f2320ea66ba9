"""What stands in each column, from top to bottom, in an order that makes few crossings."""

from bisect import bisect_right

from mpcompile.model.network import BIAS, Network

_MAX_SWEEPS, _SWEEP_BUDGET = 12, 400_000  # the budget is in links visited


class Layers:
    """Vertices in columns, with links only from one column to the next.

    The network's nodes keep their numbers. Then comes one vertex per output, for its name in a
    last column, and then the lanes: a vertex for each column that a node's signal passes by.
    """

    def __init__(self, net: Network, columns: list[int]) -> None:
        last = max(columns) + 1
        self.column = columns + [last] * len(net.outputs)
        self.first_lane = len(self.column)
        self.left: list[list[int]] = [[] for _ in self.column]
        self.right: list[list[int]] = [[] for _ in self.column]
        self._tracks = [[node] for node in range(net.node_count)]
        sources = net.sources.tolist() + net.output_nodes.tolist()
        targets = [*net.targets.tolist(), *range(net.node_count, self.first_lane)]
        self.arrows = list(zip(sources, targets, strict=True))  # connections, then outputs
        for source, target in self.arrows:
            if not self.is_feedback(source, target):
                self._extend(source, self.column[target] - 1)
                self._link(self.approach(source, target), target)
        self.rows: list[list[int]] = [[] for _ in range(last + 1)]
        for vertex, column in enumerate(self.column):
            self.rows[column].append(vertex)
        self.rows[0] = self.rows[0][1:] + [BIAS] * net.has_bias
        self._untangle()

    def is_feedback(self, source: int, target: int) -> bool:
        return self.column[source] >= self.column[target]

    def track(self, source: int, target: int) -> list[int]:
        """Return `source` and the lanes that carry its signal forward to `target`."""
        return self._tracks[source][: self.column[target] - self.column[source]]

    def approach(self, source: int, target: int) -> int:
        """Return the end of `track`."""
        return self._tracks[source][self.column[target] - self.column[source] - 1]

    def _extend(self, source: int, reach: int) -> None:
        track = self._tracks[source]
        for column in range(self.column[track[-1]] + 1, reach + 1):
            track.append(len(self.column))
            self.column.append(column)
            self.left.append([])
            self.right.append([])
            self._link(track[-2], track[-1])

    def _link(self, start: int, end: int) -> None:
        self.right[start].append(end)
        self.left[end].append(start)

    def _untangle(self) -> None:
        """Sort each column by where its neighbours are, back and forth; keep the best order.

        The inputs stay in their own order, and the outputs follow their neurons.
        """
        rows, fewest = list(self.rows), None
        height = [0.0] * len(self.column)  # from 0 at the top of a column to 1 at its foot

        def settle(row: list[int]) -> None:
            for place, vertex in enumerate(row):
                height[vertex] = (place + 0.5) / len(row)

        def sort(column: int, neighbours: list[list[int]]) -> None:
            for vertex in rows[column]:
                if near := neighbours[vertex]:
                    height[vertex] = sum(map(height.__getitem__, near)) / len(near)
            rows[column] = sorted(rows[column], key=height.__getitem__)
            settle(rows[column])

        for row in rows:
            settle(row)
        links = sum(map(len, self.left))
        for sweep in range(max(1, min(_MAX_SWEEPS, _SWEEP_BUDGET // links))):
            neighbours, direction = (self.right, -1) if sweep % 2 else (self.left, 1)
            for column in range(1, len(rows) - 1)[::direction]:
                sort(column, neighbours)
            sort(-1, self.left)
            crossings = sum(self._crossings(row, height) for row in rows)
            if fewest is None or crossings < fewest:
                self.rows, fewest = list(rows), crossings

    def _crossings(self, row: list[int], height: list[float]) -> int:
        count, ends = 0, list[float]()
        for vertex in row:
            for end in sorted(map(height.__getitem__, self.right[vertex])):
                place = bisect_right(ends, end)
                count += len(ends) - place
                ends.insert(place, end)
        return count
