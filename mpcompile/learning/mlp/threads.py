"""Keeping small matrix products on one core."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

# Errors x hidden units. Below this range BLAS starts no threads; above it they earn their keep.
FEWEST, MOST = 200, 1_000_000


@contextmanager
def blas_threads(size: int) -> Iterator[None]:
    """Threads that wait for one another thousands of times a second crawl on a busy machine."""
    pools = _pools() if FEWEST < size < MOST else []
    counts = [(pool, count) for pool in pools if (count := pool.num_threads) != 1]
    for pool, _ in counts:  # threadpoolctl's own `limit` takes as long as an epoch
        pool.set_num_threads(1)
    try:
        yield
    finally:
        for pool, count in counts:
            pool.set_num_threads(count)


@cache
def _pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers
