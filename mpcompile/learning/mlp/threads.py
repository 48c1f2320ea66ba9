"""Keeping small matrix products on one core."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

# Errors x hidden units. Below this range BLAS starts no threads; above it they earn their keep.
FEWEST, MOST = 200, 1_000_000


def blas_threads(size: int) -> AbstractContextManager[Any]:
    """Threads that wait for one another thousands of times a second crawl on a busy machine."""
    return _pools().limit(limits=1, user_api="blas") if FEWEST < size < MOST else nullcontext()


@cache
def _pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
