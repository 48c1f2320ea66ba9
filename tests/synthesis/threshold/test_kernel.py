"""The kernel's rewrites, on circuits too wide for its pool to hold every pattern."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from mpcompile.model.builder import CircuitBuilder
from mpcompile.synthesis.threshold.kernel.moves import ANNEAL, COLLAPSE, HASTEN, LIGHTEN, WALK
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.mapping import map_circuit
from mpcompile.synthesis.threshold.rewriter import Job, Rewriter
from mpcompile.synthesis.threshold.sketch import Sketch
from mpcompile.synthesis.threshold.starts import NO_SUMS
from tests.reference import every_pattern
from tests.synthesis.threshold.drafts import draft_answers

LIMITS = Limits(math.inf, 255, strict=False)


def random_sketch(seed, inputs, gates):
    """Mostly ANDs, so that many neurons fire too seldom for random patterns to see it."""
    rng, builder = random.Random(seed), CircuitBuilder()
    signals = [builder.input(f"x{i}") for i in range(inputs)]
    for _ in range(gates):
        join = builder.xor if rng.random() < 0.08 else builder.and_
        a, b = rng.choice(signals[-12:]), rng.choice(signals[: rng.choice([inputs, None])])
        if (gate := join(a ^ (rng.random() < 0.15), b ^ rng.getrandbits(1))) > 1:
            signals.append(gate)
    circuit = builder.build({f"y{i}": y for i, y in enumerate(signals[inputs::9])})
    return Sketch.of(map_circuit(circuit, LIMITS, NO_SUMS))


def rewritten(sketch, jobs, compiled=True):
    with ThreadPoolExecutor(2) as pool:
        rewrite = Rewriter(LIMITS, pool, compiled)
        for job in jobs:
            [sketch] = rewrite([sketch], job)
    return sketch


@pytest.mark.parametrize("seed", range(12))
def test_rewrites_keep_the_function_on_every_pattern(seed):
    sketch, patterns = random_sketch(seed, 15, 150), every_pattern(15)
    jobs = [Job(COLLAPSE), Job(WALK, 10**6, region=25), Job(ANNEAL, 2 * 10**6), Job(LIGHTEN)]
    result = rewritten(sketch, jobs)
    assert result.size < sketch.size
    assert draft_answers(result.draft(), patterns) == draft_answers(sketch.draft(), patterns)


@pytest.mark.parametrize("relays", [False, True])
def test_timed_rewrites_never_deepen_the_network(relays):
    sketch, patterns = random_sketch(99, 13, 200), every_pattern(13)
    hastened = rewritten(replace(sketch, times=sketch.levels()), [Job(HASTEN, timed=True)])
    walk = Job(WALK, 10**6, region=20, timed=True, relays=relays)
    result = rewritten(replace(hastened, times=hastened.levels()), [walk] * 3)
    assert result.depth <= hastened.depth < sketch.depth
    assert draft_answers(result.draft(), patterns) == draft_answers(sketch.draft(), patterns)


def test_the_kernel_does_the_same_whether_compiled_or_not():
    sketch, jobs = random_sketch(3, 5, 14), [Job(COLLAPSE), Job(WALK, 20_000)]
    assert rewritten(sketch, jobs, compiled=False) == rewritten(sketch, jobs)
