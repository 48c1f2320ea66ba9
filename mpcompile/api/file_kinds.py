"""Telling a file name from an expression, and one kind of file from another."""

import re

NETWORK_SUFFIXES = (".mpn", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".md", ".tex", ".xlsx", ".xlsm")

# Since `.` is AND, only these endings make a word a file name; `u.v` and `a + b.v` do not count.
_FILE_NAME = re.compile(
    r"(?!.*\s#)[^=\n]*\.(aag|aig|bench|blif|csv|docx?|dot|eqn|html|json|md|mpn|npz|ods|onnx|pdf|pla|png|svg|tex"
    r"|tsv|txt|vhdl?|xls.?)"
    r"|(?!(\w\.)+v$)[-\w .:/\\]*\.s?v"
    r"|[-\w.~]*/[-\w.]+[-\w./]*",
    re.IGNORECASE,
)
_SIGNATURES = {
    ".json": r'\A\s*\{\s*"',
    ".aag": r"\Aaag( \d+){5}",
    ".aig": r"\Aaig( \d+){5}",
    ".blif": r"^\.(model|names|inputs)\s",
    ".pla": r"^\.[io][ \t]+\d",
    ".bench": r"^(?i:INPUT|OUTPUT)[ \t]*\([^(),\n]+\)[ \t]*(#|$)",
    ".v": r"^[ \t]*(endmodule\b|module[ \t]+\w+\s*[(#;])",
    ".mpn": r"^[^#\n=]+=[^#\n>]+(>=|≥)",
}


def looks_like_file_name(text: str) -> bool:
    return len(text) < 1024 and bool(_FILE_NAME.fullmatch(text))


def suffix_by_content(text: str) -> str:
    """Return the suffix of the format that `text` starts like; `.txt` for equations or a table."""
    start = text[:1_000_000]
    found = (s for s, signature in _SIGNATURES.items() if re.search(signature, start, re.MULTILINE))
    return next(found, ".txt")
