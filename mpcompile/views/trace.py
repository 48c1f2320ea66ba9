"""A trace as a file."""

from mpcompile.files import Content
from mpcompile.simulation.trace import Trace
from mpcompile.views.figures import figure_bytes
from mpcompile.views.traces.raster import plot_raster
from mpcompile.views.traces.signals import Neurons
from mpcompile.views.traces.time_table import csv_chunks, time_table
from mpcompile.views.traces.vcd import vcd_chunks


def write_trace(trace: Trace, suffix: str, neurons: Neurons = None) -> Content:
    """`neurons` names the hidden neurons to show, or is "all"; by default all, if they are few."""
    if suffix == ".csv":
        return csv_chunks(trace, neurons)
    if suffix == ".vcd":
        return vcd_chunks(trace, neurons)
    if suffix in (".svg", ".png", ".pdf"):
        return figure_bytes(plot_raster(trace, neurons=neurons), suffix)
    return time_table(trace, suffix, neurons)
