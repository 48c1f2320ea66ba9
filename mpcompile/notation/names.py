"""How names are spelled."""

import json
import re
import unicodedata
from itertools import groupby

from mpcompile.notation.spellings import KINDS

LETTER = r"[^\W\d_₀-₉]"
ITEM = re.compile(rf"{LETTER}[0-9]*")  # a letter with its digits
_SUBSCRIPTED = re.compile(rf"{LETTER}(_[0-9]+|[0-9]*[₀-₉]+)")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789", "_")
_INDEXED = re.compile(r"(.*?)(\[(0|[1-9][0-9]*)\])?")
_BARS = "\u0304\u0305"


def is_name_character(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LM" or category == "Nd" or character in "_₀₁₂₃₄₅₆₇₈₉"


def without_subscripts(run: str) -> str:
    return run.translate(_SUBSCRIPTS)


def canonical(word: str) -> str:
    """After a single letter, x₁ and x_1 spell x1."""
    return without_subscripts(word) if _SUBSCRIPTED.fullmatch(word) else word


def split_bars(word: str) -> list[tuple[str, int]]:
    """Cut `word` around each barred letter and its digits; give each part's number of bars."""
    decomposed = unicodedata.normalize("NFD", word)
    if not any(bar in decomposed for bar in _BARS):
        return [(word, 0)]
    parts = []
    for bars, group in groupby(re.findall(r".(?:_?[0-9₀-₉]|\W)*", decomposed), _bar_count):
        items = [re.sub(f"[{_BARS}]", "", item) for item in group]
        parts += [(item, bars) for item in (items if bars else ["".join(items)])]
    return [(unicodedata.normalize("NFC", part), bars) for part, bars in parts]


def _bar_count(item: str) -> int:
    return max(map(len, re.findall(f"[{_BARS}]+", item)), default=0)


def written(name: str) -> str:
    """Return `name` as an expression must spell it: bare if that reads back, else in quotes."""
    match = _INDEXED.fullmatch(name)
    word = match[1] if match else ""
    is_plain = (
        re.match(rf"{LETTER}|_", word)
        and all(is_name_character(c) and c != "ʼ" for c in word)
        and word.lower() not in KINDS
        and split_bars(canonical(unicodedata.normalize("NFC", word))) == [(word, 0)]
    )
    if is_plain:
        return name
    return json.dumps(name, ensure_ascii=not unicodedata.is_normalized("NFC", name))
