"""Sharing work among the CPUs that this process may use."""

import os
from collections.abc import Callable

LEAST_SHARE = 500  # microseconds of work that repay starting a thread


def share_out(work: Callable[[int, int], None], items: int, microseconds_each: float) -> None:
    """Call `work(first, stop)` on runs of items that cover range(items). It must free the GIL."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    shares = min(cpus or 1, items, int(items * microseconds_each / LEAST_SHARE))
    if shares > 1:
        from concurrent.futures import ThreadPoolExecutor

        bounds = [items * share // shares for share in range(shares + 1)]
        with ThreadPoolExecutor(shares - 1) as pool:
            others = pool.map(work, bounds[1:-1], bounds[2:])
            work(0, bounds[1])
            list(others)
    elif items:
        work(0, items)
