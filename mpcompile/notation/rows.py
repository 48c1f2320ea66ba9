"""Lists of minterms and maxterms: Σm(1, 3, 5) + d(2)."""

import re

from mpcompile.model.table import check_width
from mpcompile.notation.terms import Rows
from mpcompile.notation.text import Token

_SUM, _PRODUCT = r"Σ|∑|\\?sum|\\Sigma", r"Π|∏|\\?prod|\\Pi"
_LIST = r"[ ]*(?:\\left)?\([-–\s0-9,]*+(?:\\right)?\)"
ROW_LIST = (
    rf"(?i:(?:{_SUM}|{_PRODUCT})[ _]*(?:m|\{{m\}})?{_LIST}"
    rf"(?:[ ]*(?:[+·⋅*.,]|\\cdot)\s*(?:{_SUM}|{_PRODUCT})?[ _]*dc?{_LIST})?)"
)


def read_rows(token: Token, inputs: int) -> Rows:
    check_width(inputs)
    listed, free, *_ = (
        *(_numbers(token, inner, inputs) for inner in re.findall(r"\(([^\\)]*)", token)),
        set[int](),
    )
    if both := listed & free:
        problem = f"row {min(both)} is listed both as a term and as a don't-care"
        raise token.error(problem, "keep it in one list")
    return Rows(bool(re.match(_SUM, token, re.IGNORECASE)), sorted(listed), sorted(free))


def _numbers(token: Token, inner: str, inputs: int) -> set[int]:
    rows = set()
    for item in re.split(r"\s*,\s*|\s+", inner.strip()) if inner.strip() else ():
        if not item.isdigit():
            problem = f"'{item[:20]}' is no row number" if item else "a row number is missing"
            raise token.error(problem, "list the rows one by one, as in Σm(1, 2, 3)")
        if len(item) > 20 or int(item) >> inputs:
            remedy = f"with these inputs the rows are 0 to {(1 << inputs) - 1}"
            raise token.error(f"row {item[:20]} is out of range", remedy)
        rows.add(int(item))
    return rows
