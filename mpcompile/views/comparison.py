"""A comparison as text, CSV, Markdown or a web page."""

from textwrap import fill

from mpcompile.learning.comparison import Comparison
from mpcompile.views.escapes import markdown_text
from mpcompile.views.grid import grid
from mpcompile.views.report.wording import HEADER, cells, findings, key, remarks

_WIDTH = 96


def write_comparison(comparison: Comparison, suffix: str = ".txt") -> str:
    if suffix == ".html":
        from mpcompile.views.report.page import report_page

        return report_page(comparison)
    if suffix == ".csv":
        rows = [[c.output, *cells(row, full=True)] for c in comparison.contests for row in c.rows]
        return grid(["output", *HEADER], rows, suffix)

    def paragraphs(lines: list[str]) -> str:
        if suffix == ".md":
            return "\n\n".join(map(markdown_text, lines))
        return "\n".join(fill(line, _WIDTH, subsequent_indent="  ") for line in lines)

    parts = []
    for contest in comparison.contests:
        table = grid(HEADER, map(cells, contest.rows), suffix).rstrip("\n")
        parts += [paragraphs(findings(contest)), table, paragraphs(remarks(contest))]
    return "\n\n".join(filter(None, [*parts, paragraphs([key(comparison)])])) + "\n"
