"""Cutting text into tokens."""

import json
import re
from collections.abc import Iterator

from mpcompile.errors import LimitError
from mpcompile.notation.names import LETTER, canonical, is_name_character, split_bars
from mpcompile.notation.rows import ROW_LIST
from mpcompile.notation.spellings import KINDS, remedy_for
from mpcompile.notation.text import Text, Token

MAX_DELAY = 100_000

_SIGNS = sorted((s for s in KINDS if not re.fullmatch(r"\\?[a-zA-Z01]+", s)), key=len, reverse=True)
_WIDE_SIGNS = "".join(sign for sign in _SIGNS if not sign.isascii())
_INVISIBLE = "\u200b\u2060\ufeff"
# Anything beyond ASCII that is no sign joins a word, for \w lacks the marks that many scripts need.
_IN_WORD = rf"[0-9A-Za-z_]|[^\x00-\x7f\s“”{_INVISIBLE}{_WIDE_SIGNS}]"
_TOKEN = re.compile(
    rf"""(?:[^\S\n]|[{_INVISIBLE}]|\\[ ]|\#.*)*+(?:
      (?P<rows>{ROW_LIST})
    | (?P<word>(?:_\{{\w+\}}|{_IN_WORD})++)(?P<index>\[[ ]*[0-9]+[ ]*\])?
    | (?P<barred>\\(?:bar|overline)\s*\{{\s*{LETTER}\s*\}}_(?:[0-9]+|\{{[0-9]+\}}))
    | (?P<quoted>"(?:[^"\\\n]|\\.)*+"|“[^“”\n]*+”|(?<=,)'[^'\n]*+'|(?<=,[ ])'[^'\n]*+')
    | (?P<sign>{"|".join(map(re.escape, _SIGNS))}|\\[a-zA-Z]+|.)
    | (?P<newline>\n\s*|\Z))""",
    re.VERBOSE,
)
_TIME = re.compile(r" *(?:(\[)|\() *t *(?:([-−–+]) *([0-9]+) *)?(?(1)\]|\))")


def tokenize(text: Text) -> list[Token]:
    """`(t)` after a name means time only in a text that has some `name(t-k)`."""
    tokens = list(_scan(text, timed=False))
    if any(t.type == "DELAY" and t.written.endswith(")") for t in tokens):
        return list(_scan(text, timed=True))
    return tokens


def _scan(text: Text, timed: bool) -> Iterator[Token]:
    content, position = text.content, 0
    while position < len(content) and (match := _TOKEN.match(content, position)):
        group, position = match.lastgroup or "", match.end()
        group = "word" if group == "index" else group
        value = match[group]
        kind = KINDS.get(value if group == "sign" else value.lower(), group.upper())
        if group == "word" and kind != "WORD":
            position = match.end(group)
        token = text.token(kind, value, match.start(group), position)
        if kind == "SIGN":
            raise token.error(f"{_shown(value)} has no meaning here", remedy_for(value))
        if kind not in ("WORD", "BARRED", "QUOTED"):
            if kind != "IGNORED":
                yield token
            continue
        if kind == "WORD":
            yield from _word(token, match["index"])
        elif kind == "BARRED":
            yield token.standing_for("BAR")
            yield token.standing_for("NAME", re.sub(r"^\\[a-z]+|[\s{}_]", "", value))
        else:
            yield token.standing_for("QUOTED", _unquoted(token))
        if (time := _TIME.match(content, position)) and (timed or time[1] or time[2]):
            position = time.end()
            yield _delay(text, time)


def _shown(sign: str) -> str:
    return f"'{sign}'" if sign.isprintable() else f"the character U+{ord(sign):04X}"


def _word(token: Token, index: str | None) -> Iterator[Token]:
    """Yield a number or a name; a barred letter is a name of its own, under a BAR."""
    if token.isascii() and token.isalnum() and token[0].isalpha() and not index:
        token.type = "NAME"  # the common case needs no new token
        yield token
        return
    word = token.replace("{", "").replace("}", "")
    suffix = f"[{index.strip('[ ]').lstrip('0') or 0}]" if index else ""
    if word.isascii() and word.isdigit() and not index:
        yield token.standing_for("NUMBER", word)
        return
    if not word.isascii() and (odd := [c for c in word if not is_name_character(c)]):
        raise token.error(f"{_shown(odd[0])} has no meaning here", remedy_for(odd[0]))
    parts = [(word, 0)] if word.isascii() else split_bars(word)
    for i, (name, bars) in enumerate(parts, 1):
        if not name[:1].isalpha() and name[:1] != "_":
            remedy = "start a name with a letter" if name else remedy_for("¯")
            raise token.error(f"'{token.written}' is neither a name nor a constant", remedy)
        is_part_of_name = "_" in canonical(name) or (name.istitle() and name[1:].islower())
        if is_part_of_name and len(parts) > 1:
            remedy = "to negate a whole name, put ' after it"
            raise token.error("a bar negates one letter, not a longer name", remedy)
        yield from [token.standing_for("BAR")] * bars
        yield token.standing_for("NAME", canonical(name) + (suffix if i == len(parts) else ""))


def _unquoted(token: Token) -> str:
    try:
        return json.loads(token) if token[0] == '"' else token[1:-1]
    except ValueError:
        remedy = r"inside quotes, write \\ for a backslash and \" for a quote"
        raise token.error("these quotes hold a stray backslash or tab", remedy) from None


def _delay(text: Text, time: re.Match[str]) -> Token:
    steps = (time[3] or "").lstrip("0") or "0"
    token = text.token("DELAY", steps, time.end() - len(time[0].lstrip()), time.end())
    if time[2] == "+" and steps != "0":
        remedy = "a network knows only the present and the past: write y[t] = x[t-1]"
        raise token.error(f"'{token.written}' looks into the future", remedy)
    if len(steps) > 9 or int(steps) > MAX_DELAY:
        raise token.error(f"a delay is limited to {MAX_DELAY:,} patterns", kind=LimitError)
    return token
