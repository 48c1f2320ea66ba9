"""Drawing any source."""

from typing import TYPE_CHECKING, Any

from mpcompile.api.sources import as_network
from mpcompile.views import diagram as pictures

if TYPE_CHECKING:
    import graphviz


def diagram(source: Any) -> "graphviz.Digraph":
    """Return the picture of a network, or of a source compiled with the defaults, to restyle.

    It shows in a notebook, and its `render` and `pipe` need no system Graphviz.
    """
    return pictures.diagram(as_network(source))
