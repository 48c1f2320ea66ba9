"""What bad input raises."""


class Error(ValueError):
    """Bad input. The message names the culprit, the place and the remedy."""


class LimitError(Error):
    """Input past one of the stated limits."""


def error_at(problem: str, line: str, start: int, stop: int, remedy: str = "") -> Error:
    """Return an error that quotes `line` and points at its columns `start` to `stop`."""
    from rich.cells import cell_len

    reach = 60
    stop = min(stop, start + reach)
    line = "".join(c if c.isprintable() else " " for c in line[: stop + reach + 1])
    before = ("..." if start > reach else "") + line[max(0, start - reach) : start]
    after = line[stop : stop + reach] + ("..." if len(line) > stop + reach else "")
    culprit = line[start:stop]
    pointer = " " * cell_len(before) + "^" * max(1, cell_len(culprit))
    details = [(before + culprit + after).rstrip(), pointer, *filter(None, [remedy])]
    return Error("\n  ".join([problem, *details]))
