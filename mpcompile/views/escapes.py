"""Keeping a name as text in formats that would read part of it as a command."""

import re
import unicodedata

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+|/\d+|%)?")

_FORMULA = re.compile(r"['\s]*[-=+@＝＋－＠]")
_MARKDOWN = re.compile(r"[\\`*<>|&$~]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(")
_LATEX_SPECIAL = re.compile(r"""[&%$#_{}\\~^<>|"`\[\]*]|-(?=-)|[^\x00-\xff]""")
_LATEX = {
    **{symbol: f"\\{symbol}" for symbol in "&%$#_{}"},
    **{symbol: f"${symbol}$" for symbol in "<>|"},
    **{symbol: f"{{{symbol}}}" for symbol in "[]*-`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r'\texttt{"}',
    "−": "$-$",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
}
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"  # the letters that LaTeX has commands for


def spreadsheet_cell(text: str, separator: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, and quote as RFC 4180 does."""
    if _FORMULA.match(text) and text != "-" and not NUMBER.fullmatch(text):
        text = f"'{text}"
    if text != text.strip() or any(symbol in text for symbol in (separator, *'",;\n')):
        return '"' + text.replace('"', '""') + '"'
    return text


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def latex_text(text: str) -> str:
    if text.startswith("-") and NUMBER.fullmatch(text):
        return "$-$" + latex_text(text[1:])
    return _LATEX_SPECIAL.sub(lambda found: _latex_symbol(found[0]), text)


def _latex_symbol(symbol: str) -> str:
    if symbol not in _GREEK:
        return _LATEX.get(symbol, symbol)
    letter = unicodedata.name(symbol).split()[-1].replace("LAMDA", "LAMBDA")
    return f"$\\{letter.title() if symbol.isupper() else letter.lower()}$"
