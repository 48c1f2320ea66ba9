"""The notebook hook: the one place where a lower layer calls up into the views."""

from importlib import import_module
from typing import Any


class Displayed:
    """Shown in Jupyter by `mpcompile.views.notebook`."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return import_module("mpcompile.views.notebook").bundle(self)
