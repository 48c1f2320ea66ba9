"""Cutting text into tokens."""

import json
import re
from collections.abc import Iterator

from lark import Token

from mpcompile.errors import LimitError
from mpcompile.notation.names import LETTER, canonical, is_name_character, split_bars
from mpcompile.notation.rows import ROW_LIST
from mpcompile.notation.spellings import KINDS, remedy_for
from mpcompile.notation.text import Text, token_at

MAX_DELAY = 100_000

_SIGNS = sorted((s for s in KINDS if not re.fullmatch(r"\\?[a-zA-Z01]+", s)), key=len, reverse=True)
_INVISIBLE = "\u200b\u2060\ufeff"
# Anything beyond ASCII that is no sign joins a word, for \w lacks the marks that many scripts need.
_IN_WORD = rf"[0-9A-Za-z_]|[^\x00-\x7f\s“”{_INVISIBLE}{''.join(s for s in _SIGNS if s > '~~')}]"
_TOKEN = re.compile(
    rf"""(?:[^\S\n]|[{_INVISIBLE}]|\\[ ]|\#.*)*+(?:
      (?P<rows>{ROW_LIST})
    | (?P<word>(?:_\{{\w+\}}|{_IN_WORD})++)(?P<index>\[[ ]*[0-9]+[ ]*\])?
    | (?P<barred>\\(?:bar|overline)\s*\{{\s*{LETTER}\s*\}}_(?:[0-9]+|\{{[0-9]+\}}))
    | (?P<quoted>"(?:[^"\\\n]|\\.)*+"|“[^“”\n]*+”|(?<=,)'[^'\n]*+'|(?<=,[ ])'[^'\n]*+')
    | (?P<sign>{"|".join(map(re.escape, _SIGNS))}|\\[a-zA-Z]+|.)
    | (?P<newline>\n|\Z))""",
    re.VERBOSE,
)
_TIME = re.compile(r" *(?:(\[)|\() *t *(?:([-−–+]) *([0-9]+) *)?(?(1)\]|\))")


def tokenize(text: Text) -> list[Token]:
    """`(t)` after a name means time only in a text that has some `name(t-k)`."""
    tokens = list(_scan(text, timed=False))
    if any(t.type == "DELAY" and text[t].endswith(")") for t in tokens):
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
        token = Token(kind, value, match.start(group), None, None, None, None, position)
        if kind == "SIGN":
            raise text.error(f"{_shown(value)} has no meaning here", token, remedy_for(value))
        if kind not in ("WORD", "BARRED", "QUOTED"):
            if kind != "IGNORED":
                yield token
            continue
        if kind == "WORD":
            yield from _word(text, token, match["index"])
        elif kind == "BARRED":
            yield token_at(token, "BAR", "")
            yield token_at(token, "NAME", re.sub(r"^\\[a-z]+|[\s{}_]", "", value))
        else:
            yield token_at(token, "QUOTED", _unquoted(text, token))
        if (time := _TIME.match(content, position)) and (timed or time[1] or time[2]):
            position = time.end()
            yield _delay(text, time)


def _shown(sign: str) -> str:
    return f"'{sign}'" if sign.isprintable() else f"the character U+{ord(sign):04X}"


def _word(text: Text, token: Token, index: str | None) -> Iterator[Token]:
    """Yield a number or a name; a barred letter is a name of its own, under a BAR."""
    word = token.replace("{", "").replace("}", "")
    suffix = f"[{index.strip('[ ]').lstrip('0') or 0}]" if index else ""
    if word.isascii() and word.isdigit() and not index:
        yield token_at(token, "NUMBER", word)
        return
    if not word.isascii() and (odd := [c for c in word if not is_name_character(c)]):
        raise text.error(f"{_shown(odd[0])} has no meaning here", token, remedy_for(odd[0]))
    parts = [(word, 0)] if word.isascii() else split_bars(word)
    for i, (name, bars) in enumerate(parts, 1):
        if not name[:1].isalpha() and name[:1] != "_":
            remedy = "start a name with a letter" if name else remedy_for("¯")
            raise text.error(f"'{text[token]}' is neither a name nor a constant", token, remedy)
        if (
            not bars
            and len(parts) > 1
            and ("_" in canonical(name) or name[1:].islower())
            and (name.istitle() or "_" in name)
        ):
            remedy = "to negate a whole name, put ' after it"
            raise text.error("a bar negates one letter, not a longer name", token, remedy)
        yield from [token_at(token, "BAR", "")] * bars
        yield token_at(token, "NAME", canonical(name) + (suffix if i == len(parts) else ""))


def _unquoted(text: Text, token: Token) -> str:
    try:
        return json.loads(token) if token[0] == '"' else token[1:-1]
    except ValueError:
        remedy = r"inside quotes, write \\ for a backslash and \" for a quote"
        raise text.error("these quotes hold a stray backslash or tab", token, remedy) from None


def _delay(text: Text, time: re.Match[str]) -> Token:
    steps = (time[3] or "").lstrip("0") or "0"
    token = Token("DELAY", steps, time.end() - len(time[0].lstrip()), end_pos=time.end())
    if time[2] == "+" and steps != "0":
        remedy = "a network knows only the present and the past: write y[t] = x[t-1]"
        raise text.error(f"'{text[token]}' looks into the future", token, remedy)
    if len(steps) > 9 or int(steps) > MAX_DELAY:
        raise text.error(f"a delay is limited to {MAX_DELAY:,} patterns", token, kind=LimitError)
    return token
