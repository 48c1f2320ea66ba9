"""Training an MLP: when to stop, and when to start again."""

from collections.abc import Iterator
from math import inf, isfinite
from random import Random

import numpy as np

from mpcompile.learning.data import Data
from mpcompile.learning.loop import iterate
from mpcompile.learning.mlp import optimisers
from mpcompile.learning.mlp.defaults import WINDOWS, is_function, with_defaults
from mpcompile.learning.mlp.layers import Layers
from mpcompile.learning.mlp.marquardt import levenberg_marquardt
from mpcompile.learning.mlp.objective import Objective, Point
from mpcompile.learning.mlp.ranges import Ranges
from mpcompile.learning.mlp.run import MOST_TRACED, MlpRun
from mpcompile.learning.mlp.starts import bold_weights, first_weights, make_layers, random_weights
from mpcompile.learning.mlp.threads import blas_threads
from mpcompile.learning.settings import Settings, is_unset
from mpcompile.learning.values import Floats, floats
from mpcompile.synthesis.options import Progress

CRAWLING, STILL = 0.9, 0.999  # the share of the error that is left after a window of epochs
MOST_GROWN = 1000  # weights, past which a hidden layer of our choosing stops growing
PATH_CELLS = 4_000_000  # epochs x weights that are kept of a descent
FEWEST_BOLD = 4  # inputs; fewer are learned as soon from a mild start
_SEARCHING = {
    "levenberg-marquardt": levenberg_marquardt,
    "l-bfgs": optimisers.l_bfgs,
    "conjugate-gradient": optimisers.conjugate_gradient,
}


def train_mlp(data: Data, test: Data | None, settings: Settings, progress: Progress) -> MlpRun:
    grows = settings.hidden is None and is_unset(settings.weights) and is_function(data)
    settings = with_defaults(data, test, settings)
    search = _Search(data, test, settings, grows)
    with np.errstate(all="ignore"), blas_threads(search.objective.count * sum(settings.hidden)):
        epochs, stop = iterate(search.epochs(), settings.max_epochs or 1, progress)
    layers, vector, path, length = search.best
    return MlpRun.of(
        layers,
        search.ranges,
        vector,
        path=[*path[:length], vector] if layers.size <= MOST_TRACED else [],
        settings=settings.filled(hidden=layers.sizes[1:-1]),
        data=data,
        test=test,
        epochs=epochs,
        stop=stop,
        restarts=search.restarts,
        hinge=search.objective.hinge,
        errors={name: floats(errors) for name, errors in search.curves.items()},
    )


class _Search:
    """Descents from one start after another, keeping the best weights that any has reached."""

    def __init__(self, data: Data, test: Data | None, settings: Settings, grows: bool) -> None:
        self.data, self.settings, self.grows = data, settings, grows
        self.ranges = Ranges(data, bool(settings.scale))
        hinge = settings.goal is None and settings.optimizer in _SEARCHING
        self.objective = Objective(data, self.ranges, hinge)
        self.test = None if test is None else Objective(test, self.ranges, hinge)
        self.curves: dict[str, list[float]] = {"training": []} | ({"test": []} if test else {})
        self.restarts = 0
        self._early = bool(self.test and settings.patience)
        self._lowest = inf
        self._path: list[Floats] = []  # of this descent, before its present point

    def epochs(self) -> Iterator[str | None]:
        settings, random = self.settings, Random(self.settings.seed)
        layers = make_layers(self.data, settings.hidden, settings.activation or "")
        draw = bold_weights if self._is_bold() else random_weights
        point = self.objective.at(layers, first_weights(layers, settings, draw(layers, random)))
        self._keep(layers, point)
        self._record(layers, point)
        while True:
            for stop in self._descend(layers, point):
                if stop in ("converged", "early-stop") and self.restarts != settings.restarts:
                    break
                yield stop
            yield None
            self.restarts += 1
            if self.grows and layers.size < self._enough_weights():
                layers = make_layers(self.data, (layers.sizes[1] * 3 // 2,), layers.activation)
            point = self.objective.at(layers, draw(layers, random))

    def _is_bold(self) -> bool:
        """Whether the rows are a whole function, which leaves none between them to be guessed."""
        width = len(self.data.input_names)
        whole = is_function(self.data) and width >= FEWEST_BOLD and len(self.data) >> width > 0
        return whole and self.objective.hinge and self.settings.optimizer == "levenberg-marquardt"

    def _enough_weights(self) -> int:
        """More than this would not help: rows still wrong then must contradict one another."""
        distinct = min(len(self.data), 2 ** len(self.data.input_names))
        return min(4 * distinct * len(self.data.output_names), MOST_GROWN)

    def _descend(self, layers: Layers, point: Point) -> Iterator[str | None]:
        """Yield each epoch's reason to stop, from one start."""
        settings, window = self.settings, WINDOWS[self.settings.optimizer or ""]
        # While starts remain, a function is learned sooner by giving up a slow descent.
        hasty = (
            is_function(self.data) and self.restarts != settings.restarts and self.objective.hinge
        )
        points, lows = self._points(layers, point), [point.loss]
        lowest_test, waited, self._path = inf, 0, []
        room = PATH_CELLS // layers.size if layers.size <= MOST_TRACED else 0
        while True:
            before, point = point, next(points, point)
            if not isfinite(point.loss) or point.loss > 1e100:
                self._record(layers, before)
                yield "diverged"
            if len(self._path) < room:
                self._path.append(before.vector)
            error, judged = self._record(layers, point)
            lows.append(min(lows[-1], point.loss))
            lowest_test, waited = (judged, 0) if judged < lowest_test else (lowest_test, waited + 1)
            if self.objective.all_right(point) if settings.goal is None else error <= settings.goal:
                if self._early and waited and self.data.false_target is None:
                    yield "early-stop"
                    continue
                self._keep(layers, point)
                yield "solved"
            elif self._early and waited >= (settings.patience or 0):
                yield "early-stop"
            elif point is before or (
                len(lows) > window and lows[-1] > (CRAWLING if hasty else STILL) * lows[-1 - window]
            ):
                yield "converged"
            else:
                yield None

    def _points(self, layers: Layers, point: Point) -> Iterator[Point]:
        settings = self.settings
        if settings.optimizer in _SEARCHING:
            return _SEARCHING[settings.optimizer](self.objective, layers, point)
        descend = optimisers.pattern_descent if settings.batch is False else optimisers.descent
        rate, momentum = float(settings.rate or 0), float(settings.momentum or 0)
        return descend(self.objective, layers, point, rate, momentum)

    def _record(self, layers: Layers, point: Point) -> tuple[float, float]:
        """Return the training error, and the error by which weights are judged best."""
        self.curves["training"].append(error := self.objective.reported(point))
        if self.test is not None:
            self.curves["test"].append(self.test.reported(self.test.at(layers, point.vector)))
        judged = self.curves["test"][-1] if self._early else error
        if judged < self._lowest or not (self._early or self.restarts):
            self._keep(layers, point)
            self._lowest = judged
        return error, judged

    def _keep(self, layers: Layers, point: Point) -> None:
        self.best = layers, point.vector, self._path, len(self._path)
