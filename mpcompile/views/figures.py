"""The one way to render matplotlib: no pyplot, no change to the user's settings, no dates."""

import io
import warnings
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_UNDATED = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_DOTS_PER_INCH, _MAX_PIXELS_A_SIDE = 150, 8000


def new_figure(width: float = 6.4, height: float = 4.0, **options: Any) -> "Figure":
    """Return an empty figure, sized in inches, whose parts keep clear of one another."""
    from matplotlib.figure import Figure

    options.setdefault("layout", "constrained")
    figure = Figure(figsize=(width, height), **options)
    # Without this, a notebook shows a figure only once pyplot has been imported.
    vars(figure)["_repr_png_"] = partial(figure_bytes, figure, ".png")
    return figure


def keep_text_plain(figure: "Figure") -> "Figure":
    """Stop matplotlib from reading a name such as `$a$` as mathematics. Call it when all is drawn.

    A log scale is left alone, because it writes its own labels as mathematics.
    """
    from matplotlib.axis import Axis
    from matplotlib.text import Text

    scales = [axis for axis in figure.findobj(Axis) if axis.get_scale() != "linear"]
    powers = {text for axis in scales for text in axis.findobj(Text) if text is not axis.label}
    for text in set(figure.findobj(Text)) - powers:
        text.set(parse_math=False, usetex=False)
    return figure


def figure_bytes(figure: "Figure", suffix: str) -> bytes:
    """Return the figure as an .svg, .png or .pdf file; the same figure gives the same bytes."""
    import matplotlib

    file = io.BytesIO()
    # An SVG keeps its words as text, so that the viewer's fonts supply every script.
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "mpcompile", "pdf.fonttype": 42}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        keep_text_plain(figure).savefig(
            file,
            format=suffix[1:],
            dpi=min(_DOTS_PER_INCH, _MAX_PIXELS_A_SIDE / max(figure.get_size_inches())),
            metadata=_UNDATED.get(suffix),
        )
    return file.getvalue()
