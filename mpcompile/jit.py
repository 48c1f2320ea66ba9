"""Compile a plain function with numba, only once a job is large enough to repay the wait."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F, *helpers: Callable[..., Any], fastmath: bool = False) -> F:
    """Return `function` as machine code. `helpers` are the plain functions that it calls.

    numba's disk cache watches only the file of `function`, so keep its helpers in that file.
    """
    for helper in helpers:
        _register(helper, fastmath)
    return cast(F, _compile(function, fastmath))


@cache
def _register(helper: Callable[..., Any], fastmath: bool) -> None:
    from numba.extending import register_jitable

    register_jitable(fastmath=fastmath)(helper)


@cache
def _compile(function: Callable[..., Any], fastmath: bool) -> Any:
    import numba

    kernel = numba.njit(nogil=True, fastmath=fastmath)(function)
    with suppress(RuntimeError):  # raised where no cache folder can be written
        kernel.enable_caching()
    return kernel
