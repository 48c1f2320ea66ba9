"""Reading a file of any kind."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from mpcompile.api.file_kinds import NETWORK_SUFFIXES, TABLE_SUFFIXES, suffix_by_content
from mpcompile.errors import Error
from mpcompile.files import decode
from mpcompile.model.circuit import Circuit
from mpcompile.model.network import Network
from mpcompile.model.table import TruthTable

if TYPE_CHECKING:
    from mpcompile.notation.equations import Equations


class ReadOptions(NamedTuple):
    outputs: str | Sequence[str] | None
    missing: int | str | None
    top: str | None

    def allow_only(self, *names: str) -> None:
        """Refuse an option that this kind of source would ignore."""
        for name, value in self._asdict().items():
            if value is not None and name not in names:
                kind = "a Verilog or BLIF file" if name == "top" else "a file of table rows"
                raise Error(f"--{name} applies only to {kind}, and this is none; leave it out")


def read_file(
    path: Path, data: bytes, options: ReadOptions
) -> "Circuit | TruthTable | Network | Equations":
    """Go by the suffix of `path`; where that names no format, by the content."""
    from mpcompile.formats.netlists import NETLIST_SUFFIXES, read_netlist
    from mpcompile.formats.tables.splitting import holds_table
    from mpcompile.formats.tables.words import is_bits

    suffix, origin = path.suffix.lower(), str(path)
    if suffix in NETLIST_SUFFIXES:
        options.allow_only("top")
        return read_netlist(path, options.top)
    if suffix in TABLE_SUFFIXES:
        return _read_table(data, origin, options)
    text = decode(data)
    if suffix not in NETWORK_SUFFIXES:
        suffix = suffix_by_content(text)
        if suffix in NETLIST_SUFFIXES:
            return _read_renamed(path, data, suffix, options)
        if "\0" in text or text.startswith(("%PDF", "<?xml")):
            known = " ".join([".txt", *TABLE_SUFFIXES, *NETLIST_SUFFIXES, *NETWORK_SUFFIXES])
            raise Error(f"{path} is not a kind of file that can be read; save it as one of {known}")
        if holds_table(text, is_bits):
            return _read_table(data, origin, options)
    options.allow_only()
    if suffix in NETWORK_SUFFIXES:
        from mpcompile.formats.mpn import read_mpn
        from mpcompile.formats.node_link import read_json

        return (read_mpn if suffix == ".mpn" else read_json)(text, origin)
    from mpcompile.notation.reader import read_equations

    return read_equations(text, origin)


def _read_table(data: bytes, origin: str, options: ReadOptions) -> TruthTable:
    from mpcompile.formats.tables.cells import parse_cells
    from mpcompile.formats.tables.reader import read_table
    from mpcompile.formats.tables.words import is_bits

    options.allow_only("outputs", "missing")
    return read_table(parse_cells(data, origin, is_bits), options.outputs, options.missing)


def _read_renamed(path: Path, data: bytes, suffix: str, options: ReadOptions) -> Circuit:
    """Read a netlist whose name does not say so, through a copy whose name does."""
    from mpcompile.formats.netlists import read_netlist

    options.allow_only("top")
    with TemporaryDirectory() as folder:
        copy = Path(folder, f"netlist{suffix}")
        copy.write_bytes(data)
        try:
            return read_netlist(copy, options.top)
        except Error as error:
            raise type(error)(str(error).replace(str(copy), str(path))) from None
