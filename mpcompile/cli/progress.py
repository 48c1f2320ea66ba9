"""A progress bar that appears only on a terminal, and only once a job has proved long."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from time import monotonic

from mpcompile.synthesis.options import Progress

QUIET_SECONDS = 0.7


@contextmanager
def progress_bar() -> Iterator[Progress]:
    due = monotonic() + QUIET_SECONDS
    with ExitStack() as stack:
        shown = cache(lambda: _show(stack))

        def report(stage: str, share: float) -> None:
            if monotonic() >= due and sys.stderr.isatty():
                shown()(stage, share)

        yield report


def _show(stack: ExitStack) -> Progress:
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns()[:-1], progress.TimeElapsedColumn())
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=1)
    stack.enter_context(bar)
    # A bar that is full stops its clock, and more stages follow.
    return lambda stage, share: bar.update(task, description=stage, completed=min(share, 0.99))
