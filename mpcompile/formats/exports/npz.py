"""A network as plain NumPy arrays, which load without pickle."""

from io import BytesIO
from typing import Any

import numpy as np

from mpcompile.model.graph import FORMAT
from mpcompile.model.network import Network


def write_npz(net: Network) -> bytes:
    """Weights and thresholds are integers in units of 10**-places; past int64, their digits."""
    numbers = np.int64 if net.weights.dtype == np.int64 else np.str_
    arrays: dict[str, Any] = {
        "format": FORMAT,
        "names": np.array(net.names, np.str_),
        "inputs": np.array(net.inputs, np.str_),
        "outputs": np.array(net.outputs, np.str_),
        "output_nodes": net.output_nodes,
        "sources": net.sources,
        "targets": net.targets.astype(net.sources.dtype),
        "weights": net.weights.astype(numbers),
        "thresholds": net.thresholds.astype(numbers),
        "initial": net.initial,
        "places": net.places,
        "latency": net.latency,
        "period": net.period,
    }
    np.savez_compressed(file := BytesIO(), **arrays)
    return file.getvalue()
