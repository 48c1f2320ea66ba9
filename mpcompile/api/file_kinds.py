"""Telling a file name from an expression."""

import re

NETWORK_SUFFIXES = (".mpn", ".json")

# Since `.` is AND, only these endings make a word a file name; `a + b.v` stays an expression.
_FILE_NAME = re.compile(
    r".*\.(aag|aig|bench|blif|csv|docx?|eqn|html|json|md|mpn|ods|pdf|pla|png|svg|tex|tsv|txt|xls.?)"
    r"|[-\w .:/\\]*\.s?v"
    r"|[-\w.~]*/[-\w./]*",
    re.IGNORECASE,
)


def looks_like_file_name(text: str) -> bool:
    return len(text) < 4096 and "#" not in text and bool(_FILE_NAME.fullmatch(text))
