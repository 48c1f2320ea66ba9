"""The one training loop."""

from collections.abc import Iterator

from mpcompile.synthesis.options import Progress


def silent(stage: str, share: float) -> None:
    """Report no progress."""


def iterate(
    epochs: Iterator[str | None], limit: int, progress: Progress = silent, stage: str = "training"
) -> tuple[int, str]:
    """Run epochs until one gives a reason to stop; return how many ran, and that reason."""
    for epoch in range(1, limit + 1):
        if stop := next(epochs):
            return epoch, stop
        progress(stage, epoch / limit)
    return limit, "max-epochs"
