"""Networks in the formats that other tools open."""

from importlib.util import find_spec

from mpcompile.errors import Error


def require(package: str) -> None:
    """Refuse, with the install command, if the package that writes `.package` is missing."""
    if find_spec(package) is None:
        raise Error(f"writing .{package} needs a package; run: pip install {package}")
