"""Names of ports and neurons."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from mpcompile.errors import Error

_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def checked_names(names: Iterable[str], what: str) -> tuple[str, ...]:
    """Return `names` if they are distinct, non-empty and free of control characters."""
    names = tuple(names)
    if not set(map(type, names)) <= {str}:
        for name in names:
            if not isinstance(name, str):
                raise Error(f"the names of {what} must be text, not {name!r}")
        names = tuple(map(str, names))
    distinct = set(names)
    if "" in distinct:
        raise Error(f"one of the {what} has an empty name")
    if _UNWRITABLE.search("".join(names)):
        culprit = next(filter(_UNWRITABLE.search, names))
        raise Error(f"the name {culprit[:80]!r} holds a control character; is the file text?")
    if len(distinct) < len(names):
        raise Error(f"two {what} are named {Counter(names).most_common(1)[0][0]!r}; rename one")
    return names


def fresh_name(wanted: str, taken: Container[str]) -> str:
    """Return `wanted`, with as many underscores after it as make it new."""
    while wanted in taken:
        wanted += "_"
    return wanted


def natural_key(name: str) -> tuple[list[str | tuple[int, str]], str]:
    """Sort by code point, with digit runs compared as numbers: B, a, x2, x10."""
    parts = re.split("([0-9]+)", name)
    digits = (part.lstrip("0") for part in parts)
    return [(len(d), d) if i % 2 else parts[i] for i, d in enumerate(digits)], name


def listed(names: Sequence[str], most: int = 8) -> str:
    """Join names for a message, cutting a long list short."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + rest


def counted(count: int, noun: str) -> str:
    """Return '1 neuron' or '2,048 neurons'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
