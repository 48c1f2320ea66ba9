"""Compile a plain function with numba, only once a job is large enough to repay the wait."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from inspect import getfile
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast
from zlib import crc32

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F, *helpers: Callable[..., Any], **options: Any) -> F:
    """Return `function` as machine code. `helpers` are the plain functions that it calls.

    `options` go to numba.
    """
    for helper in helpers:
        _register(helper, **options)
    return cast(F, _compile(function, frozenset(map(getfile, helpers)), **options))


@cache
def _register(helper: Callable[..., Any], **options: Any) -> None:
    from numba.extending import register_jitable

    register_jitable(inline="never", **options)(helper)


@cache
def _compile(function: FunctionType, files: frozenset[str], **options: Any) -> Any:
    import numba

    # numba's disk cache watches only the function's own file, so the helpers' go into its name.
    named = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    named.__qualname__ += f"_{crc32(b''.join(Path(f).read_bytes() for f in sorted(files))):x}"
    kernel = numba.njit(nogil=True, **options)(named)
    with suppress(RuntimeError):  # raised where no cache folder can be written
        kernel.enable_caching()
    return kernel
