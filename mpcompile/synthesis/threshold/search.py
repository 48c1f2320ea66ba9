"""The search for the smallest network: several starts race, and the best walks on."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.options import DEFAULT_EFFORT, Options
from mpcompile.synthesis.threshold.exact import exact_drafts
from mpcompile.synthesis.threshold.kernel.moves import ANNEAL, COLLAPSE, HASTEN, LIGHTEN, WALK
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.rewriter import Job, Rewriter
from mpcompile.synthesis.threshold.sketch import Sketch, tidy
from mpcompile.synthesis.threshold.starts import shallow_starts, starts
from mpcompile.synthesis.threshold.weights import with_smallest_weights

Price = Callable[[Sketch], tuple[int, ...]]

WORK_PER_GATE = 13_000_000  # at the default effort; each step of effort multiplies it by GROWTH
GROWTH = 3
FULL_WORK_GATES = 3_000  # each gate past these gets only LARGE_SHARE of the work
LARGE_SHARE = 0.04
TINY_GATES, TINY_INPUTS, TINY_WORK = 12, 6, 1_500_000  # done before numba would have loaded
ROUNDS, ROUND_WORK = 24, 10**10  # Ctrl-C waits for the regions in hand, so rounds are kept short
FUTILE_WORK = 2 * 10**9
REGIONS = (800, 400, 800, 150)
RACERS, SHALLOWEST, OUTCLASSED = 4, 3, 1.4


def drafts(circuit: Circuit, optimised: Circuit, options: Options) -> list[Draft]:
    """Return small networks for `circuit`, of which `optimised` is a form with fewer gates."""
    if not options.optimize:
        return []
    limits = Limits.of(options)
    exact = [tidy(draft) for draft in exact_drafts(circuit, limits)]
    timed = options.timing == "stream" or options.minimize == "latency"
    if exact and not (timed and len(exact[0].units) > 1 and len(circuit.inputs) > 2):
        return exact
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        search = _Search(optimised, options, pool)
        sketches = starts(circuit, optimised, limits)
        best = [search.fewest(sketches, share=0.3 if timed else 1)]
        if timed:
            sketches = sorted(sketches, key=lambda sketch: sketch.depth)[:SHALLOWEST]
            if options.minimize == "latency":
                sketches += shallow_starts(optimised, limits)
            best.append(search.timely([*sketches, *best], share=0.7))
    finally:
        pool.shutdown(cancel_futures=True)
    return exact + [_finished(sketch.draft(), limits) for sketch in best]


def _finished(draft: Draft, limits: Limits) -> Draft:
    if limits.strict:
        return draft
    neat = tidy(draft)  # merging twins adds their weights, which may then be too large
    return with_smallest_weights(neat if limits.admit(neat) else draft, limits)


class _Search:
    def __init__(self, circuit: Circuit, options: Options, pool: ThreadPoolExecutor) -> None:
        self.options = options
        gates = len(circuit.gates)
        tiny = gates <= TINY_GATES and len(circuit.inputs) <= TINY_INPUTS
        tiny &= options.effort <= DEFAULT_EFFORT
        weight = min(gates, FULL_WORK_GATES) + LARGE_SHARE * max(0, gates - FULL_WORK_GATES)
        work = TINY_WORK if tiny else WORK_PER_GATE * (weight + TINY_GATES)
        self.work = work * GROWTH ** (options.effort - DEFAULT_EFFORT) if options.effort else 0
        options.progress("merging neurons", 0)
        self.rewrite = Rewriter(Limits.of(options), pool, compiled=not tiny)

    def fewest(self, sketches: list[Sketch], share: float) -> Sketch:
        """Minimise the neurons, whatever the depth."""
        smallest = min(sketch.size for sketch in sketches)
        sketches = [sketch for sketch in sketches if sketch.size <= OUTCLASSED**2 * smallest]
        sketches = self.rewrite(sketches, Job(COLLAPSE))
        return self._race("removing neurons", sketches, lambda s: (s.size,), Job(WALK), share)

    def timely(self, sketches: list[Sketch], share: float) -> Sketch:
        """Minimise the depth and then the neurons, or else the neurons and relays together."""
        hastened = [self._hastened(sketch) for sketch in sketches]
        if self.options.minimize == "latency":
            relays = self.options.timing == "stream"
            job = Job(WALK, timed=True, relays=relays)
            cost = _with_relays if relays else lambda s: s.size
            return self._race(
                "shortening paths", hastened, lambda s: (s.depth, cost(s)), job, share
            )
        sketches = [*hastened, _scheduled(sketches[-1])]
        job = Job(WALK, timed=True, relays=True)
        return self._race("removing relays", sketches, lambda s: (_with_relays(s),), job, share)

    def _hastened(self, sketch: Sketch) -> Sketch:
        for _ in range(1 + 2 * self.options.effort):
            depth = sketch.depth
            [sketch] = self.rewrite([_scheduled(sketch)], Job(HASTEN, timed=True))
            if sketch.depth == depth:
                break
        return self.rewrite([_scheduled(sketch)], Job(COLLAPSE, timed=True))[0]

    def _race(
        self, stage: str, sketches: list[Sketch], price: Price, job: Job, share: float
    ) -> Sketch:
        """Walk the best sketches round by round, and shake them when they are stuck."""
        rounds = max(ROUNDS, int(self.work // ROUND_WORK)) if self.rewrite.compiled else 2
        sketches = sorted(sketches, key=price)[:RACERS]
        sketches = [s for s in sketches if price(s)[-1] <= OUTCLASSED * price(sketches[0])[-1]]
        # A sketch of one region would leave a core idle, so it has a rival throughout.
        lanes = 2 if self.rewrite.compiled and sketches[0].size <= max(REGIONS) else 1
        patience = max(2, rounds * FUTILE_WORK // (self.work + 1))  # each gain earns a round more
        stuck, idle = False, 0
        for turn in range(rounds if self.work else 0):
            self.options.progress(stage, turn / rounds)
            if idle > min(patience, rounds // 4) or (not job.timed and sketches[0].is_minimal):
                break
            before = price(sketches[0])
            sketches += sketches[: max(0, lanes - len(sketches))]
            work = lanes * share * self.work / rounds / sum(len(s.units) + 1 for s in sketches)
            task = ANNEAL if stuck and not job.timed else WALK
            walk = job._replace(task=task, work=int(work), region=REGIONS[turn % len(REGIONS)])
            survivors = max((len(sketches) + 1) // 2, lanes if turn < rounds // 3 else 1)
            sketches = sorted(self.rewrite(sketches, walk), key=price)[:survivors]
            gained = price(sketches[0]) < before
            idle, patience = 0 if gained else idle + 1, patience + gained
            stuck = price(sketches[0])[-1] > 0.998 * before[-1]
        return self.rewrite(sketches[:1], job._replace(task=LIGHTEN))[0]


def _scheduled(sketch: Sketch) -> Sketch:
    return replace(sketch, times=sketch.levels())


def _with_relays(sketch: Sketch) -> int:
    """The neurons and relays of the sketch's own schedule."""
    times = sketch.times
    last = dict.fromkeys(sketch.outputs, 1 + max(times[node] for node in sketch.outputs))
    for node, unit in sketch.units.items():
        for source in unit.sources:
            last[source] = max(last.get(source, 0), times[node])
    return sum(time - times[node] - (node not in sketch.units) for node, time in last.items())
