"""Reading gate-level files: BENCH, BLIF, PLA, AIGER and Verilog."""

from pathlib import Path

from mpcompile.errors import Error
from mpcompile.files import decode, read_bytes
from mpcompile.formats.lines import Lines
from mpcompile.formats.netlists.aiger import read_aiger
from mpcompile.formats.netlists.bench import read_bench
from mpcompile.formats.netlists.blif import read_blif
from mpcompile.formats.netlists.pla import read_pla
from mpcompile.formats.netlists.verilog import read_verilog
from mpcompile.formats.spellings import with_original_names
from mpcompile.model.circuit import Circuit
from mpcompile.model.collector import collector_paused

NETLIST_SUFFIXES = (".bench", ".blif", ".pla", ".aig", ".aag", ".v", ".sv")


@collector_paused()
def read_netlist(path: Path, top: str | None = None) -> Circuit:
    """Read the format that the suffix names. `top` picks a Verilog module or a BLIF model."""
    suffix, data = path.suffix.lower(), read_bytes(path)
    if suffix not in NETLIST_SUFFIXES:
        raise Error(f"{path} is no netlist; their names end in {' '.join(NETLIST_SUFFIXES)}")
    if top is not None and suffix not in (".blif", ".v", ".sv"):
        raise Error(f"{path} has no modules to choose from; leave out --top")
    if not data.strip():
        raise Error(f"{path} is empty")
    if suffix in (".aig", ".aag"):
        return read_aiger(data, str(path))
    lines = Lines(decode(data), str(path))
    if suffix == ".bench":
        return read_bench(lines)
    if suffix == ".pla":
        return read_pla(lines)
    circuit = read_blif(lines, top) if suffix == ".blif" else read_verilog(lines, path, top)
    return with_original_names(circuit, lines.text)
