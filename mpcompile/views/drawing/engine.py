"""Painting a graph with the Graphviz inside pygraphviz's wheel: no system package is needed."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import sqrt
from pathlib import Path
from typing import Any

import graphviz

from mpcompile.errors import Error
from mpcompile.files import write_file

_DOTS_PER_INCH, _MAX_PIXELS, _MAX_PIXELS_A_SIDE = 192, 24e6, 16_000
_SHARP_EDGES = 1000  # painting costs edges times pixels, so more edges get fewer pixels
_MAX_PDF_INCHES = 199  # the largest page that PDF readers must open is 200
_ENGINE_LOCK = threading.Lock()  # Graphviz keeps global state


class Diagram(graphviz.Digraph):
    """A `graphviz.Digraph` that shows itself, pipes and renders without the `dot` program."""

    def pipe(self, format: str | None = None, *, encoding: str | None = None, **_: Any) -> Any:
        data = paint(self.source, format or self.format)
        return data.decode(encoding) if encoding else data

    def render(
        self,
        filename: str | os.PathLike[str] | None = None,
        directory: str | os.PathLike[str] | None = None,
        view: bool = False,
        cleanup: bool = False,
        format: str | None = None,
        *,
        outfile: str | os.PathLike[str] | None = None,
        **_: Any,
    ) -> str:
        """Write the picture and return its path. No source file is left, whatever `cleanup` is."""
        name = outfile or f"{filename or self.filename}.{format or self.format}"
        path = Path(directory or self.directory, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, self.pipe(format or path.suffix[1:].lower()))
        if view:
            graphviz.view(path)
        return str(path)


def paint(source: str, form: str) -> bytes:
    """Return DOT text as a picture; the same text gives the same bytes."""
    import pygraphviz

    with _ENGINE_LOCK, _silenced():
        try:
            with closing(pygraphviz.AGraph(string=source)) as graph:
                _fit(graph.graph_attr, graph.number_of_edges(), form)
                data = graph.draw(format=form, prog=graph.graph_attr.get("layout") or "dot")
        except (ValueError, TypeError):  # the second is pygraphviz's word for an unknown format
            raise Error(
                f"Graphviz cannot draw this graph as {form}; ask for svg, png or pdf, "
                "and give any node that you added a `pos`"
            ) from None
    if form == "pdf":  # spaces keep the file's table of offsets true
        return re.sub(rb"/CreationDate \(.*?\)", lambda date: b" " * len(date[0]), data)
    return data


def _fit(attributes: Any, edges: int, form: str) -> None:
    """Scale a large picture down to what the format and its viewers can hold."""
    if form == "pdf" and not attributes.get("size"):
        attributes["size"] = _MAX_PDF_INCHES
    if form == "png" and not attributes.get("dpi") and (box := attributes.get("bb")):
        width, height = (float(points) / 72 + 1 for points in box.split(",")[2:])
        pixels = _MAX_PIXELS * min(1, _SHARP_EDGES / (edges + 1))
        largest = min(sqrt(pixels / (width * height)), _MAX_PIXELS_A_SIDE / max(width, height))
        attributes["dpi"] = min(_DOTS_PER_INCH, largest)


@contextmanager
def _silenced() -> Iterator[None]:
    """The wheel's Fontconfig complains on descriptor 2 about settings that are newer than it."""
    with Path(os.devnull).open("wb") as nowhere:
        saved = os.dup(2)
        try:
            os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
