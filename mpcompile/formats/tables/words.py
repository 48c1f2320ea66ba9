"""What the text of one cell means."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress

from mpcompile.model.table_rows import EITHER

IsValue = Callable[[str], bool]

MINUS_ONE = 3
SEPARATORS = ("", "|", "||")
BUS = re.compile(r"(.+)\[([0-9]{1,3})\.\.([0-9]{1,3})\]")
BITS = re.compile("[01xX-]+")
_NUMBERED = re.compile("[xX][01]+")  # more often a name than the bits of a bus
RULE = re.compile(r"[-=~_:+|*\u2500-\u257f]+|```\w*")
# A spreadsheet's #REF! or #N/A is a cell gone wrong, and its row must not vanish as a comment.
COMMENT = re.compile(r"#(?![A-Z]+(?:/0)?[!?]|N/A|#{3,}[,;\t])")
LETTERS = {"t", "f", "x", "T", "F", "X"}  # values that are common names too

_NUMBER = re.compile(r"[-+−]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+|/[0-9]+)?")
_WORDS = {"f": 0, "false": 0, "t": 1, "true": 1} | dict.fromkeys("x-–—−", EITHER)
_BIT = re.compile(r"(?:(\+?1)|([-−–]1)|[-+]?0)(?:\.0*)?(?:[eE][-+]?0+)?")
# The apostrophe that keeps a spreadsheet from running a cell.
_GUARD = re.compile(r"^'(?=['\s]*[-=+@＝＋－＠]|[01]+$)")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\x1a]")


def tidy(cell: str) -> str:
    """Return `cell` without padding, and on one line."""
    cell = _GUARD.sub("", _INVISIBLE.sub("", cell).strip())
    return unicodedata.normalize("NFC", " ".join(cell.splitlines()).replace("\xa0", " "))


def bit_code(word: str) -> int | None:
    """Return 0, 1, EITHER or MINUS_ONE; None for anything else."""
    if match := _BIT.fullmatch(word):
        return 1 if match[1] else MINUS_ONE if match[2] else 0
    return _WORDS.get(word.lower())


def is_bits(word: str) -> bool:
    return bit_code(word) is not None or bool(
        BITS.fullmatch(word) and not _NUMBERED.fullmatch(word)
    )


def is_number(word: str) -> bool:
    """Whether `word` is a number, or any cell of a truth table."""
    return bool(_NUMBER.fullmatch(word)) or is_bits(word)


def filled(row: Sequence[str]) -> list[str]:
    return [word for word in row if word not in SEPARATORS]


def column_name(word: str) -> str:
    """Return the name in a header cell. One in quotes of its own is taken literally."""
    if word.startswith('"'):
        with suppress(ValueError):
            return json.loads(word)
    return word


def header_cells(names: Sequence[str], form: str) -> list[str]:
    """Return cells that read back as `names`: quotes go on those that would mean something else."""
    special = {".txt": r'[\s|"]', ".tex": r"\s\s"}.get(form, r"(?!)")
    values = [*filter(is_bits, names)]
    are_names = len(names) > 1 and len(LETTERS.intersection(values)) == len(values)
    looks_like_values = 2 * len(values) > len(names) and not are_names

    def cell(name: str) -> str:
        if tidy(name) != name or "│" in name or (form == ".tex" and "−" in name):
            return json.dumps(name)
        is_odd = name[0] in '#"' or BUS.fullmatch(name) or RULE.fullmatch(name)
        if is_odd or re.search(special, name) or (looks_like_values and is_bits(name)):
            return json.dumps(name, ensure_ascii=False)
        return name

    return list(map(cell, names))
