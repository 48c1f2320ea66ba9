"""A comparison as one web page that needs nothing else."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from mpcompile.learning.comparison import Comparison
from mpcompile.learning.contest import Contest
from mpcompile.learning.run import Run
from mpcompile.model.names import counted
from mpcompile.views.diagram import inline_svg, why_not_drawn
from mpcompile.views.epoch_table import epoch_table
from mpcompile.views.figures import figure_bytes
from mpcompile.views.grid import grid
from mpcompile.views.report.pictures import decision_figure, error_figure
from mpcompile.views.report.wording import HEADER, cells, findings, key, remarks
from mpcompile.views.training import settings_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PICTURED_OUTPUTS = 4
_MAX_EPOCH_ROWS, _MAX_TABULATED_ROWS = 96, 1024
_ID = re.compile(r'( id="|url\(#|href="#)(?=[^<>]*>)')  # inside a tag, so never in a name


def report_page(comparison: Comparison) -> str:
    net = comparison.network
    facts = f"{counted(net.neuron_count, 'neuron')}, latency {net.latency}; {net.checked}."
    reason = why_not_drawn(net)
    picture = _paragraphs([reason]) if reason else f'<div class="diagram">{inline_svg(net)}</div>'
    sections = []
    for place, contest in enumerate(comparison.contests):
        name = f" for {contest.output}" if len(comparison.contests) > 1 else ""
        sections.append(_section(f"Every method{name}", summary_html(comparison, contest)))
        if place < MAX_PICTURED_OUTPUTS:
            sections += _details(contest, name, place)
    sections.insert(1, _section("The compiled network", _paragraphs([facts]) + picture))
    page = files("mpcompile.views.report").joinpath("report.html").read_text("utf-8")
    return Template(page).substitute(title=escape(comparison.title), sections="\n".join(sections))


def summary_html(comparison: Comparison, contest: Contest) -> str:
    """Return one output's findings and table."""
    table = grid(HEADER, map(cells, contest.rows), ".html")
    table = table.replace("<td>wrong on", '<td class="wrong">wrong on')
    return (
        f'<div class="finding">{_paragraphs(findings(contest))}</div>'
        f'<div class="scroll methods">{table}</div>{_paragraphs(remarks(contest))}'
        f'<p class="key">{escape(key(comparison))}</p>'
    )


def _details(contest: Contest, name: str, place: int) -> Iterator[str]:
    runs = [row.run for row in contest.rows if row.run]
    lines = _gallery((decision_figure(contest, row) for row in contest.rows), f"line{place}")
    legend = (
        "Circles must fire and squares must not. The method fires in the shaded part, "
        "and a ring marks each row that it gets wrong."
    )
    yield _section(f"Decision lines{name}", f'{lines}<p class="key">{legend}</p>')
    yield _section(f"Error curves{name}", _gallery(map(error_figure, runs), f"error{place}"))
    yield _section(f"Epoch tables{name}", _epoch_tables(runs))


def _epoch_tables(runs: list[Run]) -> str:
    if len(runs[0].data) > _MAX_TABULATED_ROWS:
        return _paragraphs(["An epoch is too long to show; mpcompile train -o FILE.csv writes it."])
    tables = (
        f"<details{' open' * (run.rule == 'perceptron')}>"
        f"<summary>{escape(settings_line(run))}: {escape(run.reason)}</summary>"
        f'<div class="scroll">{epoch_table(run, ".html", _MAX_EPOCH_ROWS)}</div></details>'
        for run in runs
    )
    return "".join(tables) + '<p class="key">Each is in the encoding that its rule trained in.</p>'


def _gallery(figures: Iterable["Figure | None"], label: str) -> str:
    pictures = []
    for number, figure in enumerate(filter(None, figures)):
        svg = figure_bytes(figure, ".svg").decode()
        svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
        pictures.append(_ID.sub(rf"\g<1>{label}-{number}-", svg))
    return f'<div class="gallery">{"".join(pictures)}</div>'


def _section(heading: str, body: str) -> str:
    return f"<section><h2>{escape(heading)}</h2>\n{body}</section>"


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines)
