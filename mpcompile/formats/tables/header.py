"""Finding the header among titles and values."""

from collections.abc import Iterator, Sequence

from mpcompile.formats.tables.splitting import Row
from mpcompile.formats.tables.words import BITS, COMMENT, LETTERS, RULE, IsValue, filled, tidy

_MAX_TITLE_ROWS = 1000


def is_ignored(row: Sequence[str]) -> bool:
    """Whether a tidied row is empty, a comment or a ruler."""
    words = filled(row)
    if not words or COMMENT.match(words[0]):
        return True
    return all(map(RULE.fullmatch, words)) and any(len(word) > 1 for word in words)


def find_header(rows: Iterator[Row], is_value: IsValue) -> tuple[Row | None, list[Row]]:
    """Read on to the values. Return the header, and the rows after it that were read."""
    seen: list[Row] = []
    first = None
    for number, cells in rows:
        if is_ignored(row := [*map(tidy, cells)]):
            continue
        seen.append((number, row))
        if first is not None or len(seen) > _MAX_TITLE_ROWS:
            break
        if len(words := filled(row)) > 1 and _are_values(words, is_value):
            first = len(seen) - 1
    lines = [filled(row) for _, row in seen]
    if first is None:  # a single column, or no table
        first = next((i for i, words in enumerate(lines) if _are_values(words, is_value)), None)
        if first is None:
            return None, []
    if len(lines) > first + 1 and _are_names(*lines[first:][:2]):
        return seen[first], seen[first + 1 :]
    # A row of values with a slip in it must be reported, not taken for the header.
    while first > 1 and _is_slip(lines[first - 1], lines[first - 2], lines[-1]):
        first -= 1
    return (seen[first - 1] if first else None), seen[first:]


def _are_values(words: list[str], is_value: IsValue) -> bool:
    values = [*filter(is_value, words)]
    could_be_names = len(LETTERS.intersection(values)) == len(values)
    return len(values) == len(words) or (2 * len(values) > len(words) and not could_be_names)


def _are_names(words: list[str], below: list[str]) -> bool:
    """X, T and F are names if they are distinct and the next row is written in digits."""
    is_distinct = len(LETTERS.intersection(words)) == len(words) > 1
    return is_distinct and all(map(BITS.fullmatch, below))


def _is_slip(words: list[str], above: list[str], below: list[str]) -> bool:
    """Whether a row of text is as wide as the one above, and half made of the values below."""
    values = {"t", "f"} if {"t", "f"} & {word.lower() for word in below} else set()
    values |= {"0", "1", "-1", "true", "false"}
    return len(words) == len(above) and 2 * sum(w.lower() in values for w in words) >= len(words)
