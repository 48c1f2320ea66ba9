"""The search for the smallest network: several starts race, and the best is walked further."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.options import Options
from mpcompile.synthesis.threshold.kernel import moves
from mpcompile.synthesis.threshold.kernel.state import MAX_DIVISORS, Rules
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.regions import KERNEL_WEIGHT, Job, compiled_kernel, rewrite
from mpcompile.synthesis.threshold.sketch import tidy
from mpcompile.synthesis.threshold.starts import starts

REGION = 400


def drafts(circuit: Circuit, optimised: Circuit, options: Options) -> list[Draft]:
    if not options.optimize:
        return []
    limits = Limits.of(options)
    fanin, weight = min(limits.fanin, MAX_DIVISORS - 1), min(limits.weight, KERNEL_WEIGHT)
    rules = Rules(int(fanin), int(weight), limits.strict, False, False, False)
    rng, kernel = Random(0), compiled_kernel()
    with ThreadPoolExecutor(1) as pool:
        found = [
            rewrite(s, Job(moves.COLLAPSE, rules, 10**9, REGION), kernel, rng, pool)
            for s in starts(circuit, optimised, limits)
        ]
        best = min(found, key=lambda s: s.size)
        for _ in range(options.effort):
            best = rewrite(best, Job(moves.WALK, rules, 10**6, REGION), kernel, rng, pool)
    return [best.draft() if limits.strict else tidy(best.draft())]
