"""Compile a plain function with numba, only once a job is large enough to repay the wait."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F, *helpers: Callable[..., Any], **options: Any) -> F:
    """Return `function` as machine code. `helpers` are the plain functions that it calls.

    `options` go to numba. Its disk cache watches only the file of `function`, so touch that file
    after editing a helper in another.
    """
    for helper in helpers:
        _register(helper, **options)
    return cast(F, _compile(function, **options))


@cache
def _register(helper: Callable[..., Any], **options: Any) -> None:
    from numba.extending import register_jitable

    register_jitable(inline="never", **options)(helper)


@cache
def _compile(function: Callable[..., Any], **options: Any) -> Any:
    import numba

    kernel = numba.njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # raised where no cache folder can be written
        kernel.enable_caching()
    return kernel
