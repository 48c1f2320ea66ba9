"""Saving anything that the package makes, in the format that the file's suffix names."""

from inspect import Parameter, signature
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mpcompile.errors import Error
from mpcompile.files import Content, write_file
from mpcompile.model.names import listed

# Writers load on first use. One that serves several suffixes is told which is wanted.
_WRITERS = {
    "Network": {
        ".mpn": "formats.mpn:write_mpn",
        ".json": "formats.node_link:write_json",
        ".svg .png .pdf .dot": "views.diagram:write_diagram",
        ".html": "views.page:write_page",
        ".blif .aig .aag": "formats.exports.netlist:write_netlist",
        ".v": "formats.exports.verilog:write_verilog",
        ".onnx": "formats.exports.onnx:write_onnx",
        ".nir": "formats.exports.nir:write_nir",
        ".npz": "formats.exports.npz:write_npz",
        ".graphml": "formats.exports.graphml:write_graphml",
    },
    "TruthTable": {".txt .csv .tsv .md .tex": "views.truth_table:write_table"},
    "Trace": {".txt .csv .md .tex .vcd .svg .png .pdf": "views.trace:write_trace"},
    "Run": {".txt .csv .md .tex .svg .png .pdf": "views.training:write_run"},
    "Comparison": {".txt .csv .md .html": "views.comparison:write_comparison"},
}


def save(item: Any, path: str | PathLike[str], **options: Any) -> None:
    """Write a network, table, trace, training run or comparison; the suffix picks the format."""
    if not isinstance(path, str | PathLike):
        raise Error(f"save takes the item and then a file name, not a {type(path).__name__}")
    path = Path(path)
    write_file(path, render(item, path, **options))


def render(item: Any, path: Path, **options: Any) -> Content:
    """Return what `save` would write to `path`."""
    kind = next((cls.__name__ for cls in type(item).__mro__ if cls.__name__ in _WRITERS), None)
    if kind is None or (kind == "Run" and _writer("Network", path) and not _writer(kind, path)):
        from mpcompile.api.sources import as_network

        kind, item = "Network", as_network(item)
    suffixes = check_suffix(kind, path)
    write = resolve_name(f"mpcompile.{_WRITERS[kind][suffixes]}")
    arguments = (item, path.suffix.lower()) if " " in suffixes else (item,)
    _check_options([*signature(write).parameters.values()][len(arguments) :], options, path)
    return write(*arguments, **options)


def check_suffix(kind: str, path: Path) -> str:
    """Refuse a file name that no writer of `kind` serves, so that a command can fail early."""
    if suffixes := _writer(kind, path):
        return suffixes
    raise Error(f"cannot tell a format from the name {path}; end it in {' '.join(_WRITERS[kind])}")


def _check_options(parameters: list[Parameter], options: dict[str, Any], path: Path) -> None:
    if any(parameter.kind == Parameter.VAR_KEYWORD for parameter in parameters):
        return  # such a writer checks its own
    defaults = {parameter.name: parameter.default for parameter in parameters}
    for name, value in options.items():
        if name not in defaults:
            raise Error(f"{path.suffix} has no option {name!r}; its options: {listed([*defaults])}")
        if isinstance(defaults[name], bool) and value not in (True, False):
            raise Error(f"{name} must be True or False, not {value!r}")


def _writer(kind: str, path: Path) -> str | None:
    return next((key for key in _WRITERS[kind] if path.suffix.lower() in key.split()), None)
