"""The cells of a LaTeX tabular."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

_BEGIN = re.compile(
    r"(?m)^[^%\n]*?\\begin\{(?:tabular|array)\}(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*+\}"
)
_PART = re.compile(
    r"%.*|\\(?:hline|toprule|midrule|bottomrule)|(\\end\{)|(\\\\|\Z)"
    r"|((?:[^%\\]+|\\(?!\\|hline|toprule|midrule|bottomrule|end\{).)++)"
)
_MARKUP = re.compile(r"\\([a-zA-Z]+)|\\(.)|[${}]")
_COMMANDS = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^"}
_COMMANDS |= {"geq": "≥", "leq": "≤"}
_COMMANDS |= dict.fromkeys(["text", "texttt", "textbf", "textit", "mathrm", "mathbf"], "")


def is_latex(text: str) -> bool:
    return "\\begin{" in text and bool(_BEGIN.search(text))


def latex_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row of the first table."""
    start = counted = next(_BEGIN.finditer(text)).end()
    number, row, plain = text.count("\n", 0, start) + 1, "", cache(_plain)
    for part in _PART.finditer(text, start):
        row += part[3] or ""
        if part[1] is not None or part[2] is not None:
            number, counted = number + text.count("\n", counted, part.start()), part.start()
            yield number, [*map(plain, re.split(r"(?<!\\)&", row))]
            if part[1]:
                return
            row = ""


def _plain(cell: str) -> str:
    return _MARKUP.sub(lambda found: _command(found[1]) if found[1] else found[2] or "", cell)


def _command(name: str) -> str:
    case = "CAPITAL" if name.istitle() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return _COMMANDS.get(name, f"\\{name}")
