"""The plain ways to run a network, which simulation.py measures against."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np


def straight_line_c(circuit, folder):
    """Compile the gates as one C statement each, on 512-bit vectors; return run(words, result)."""

    def value(literal):
        return f"{'~' if literal & 1 else ''}v{literal >> 1}"

    lines = [
        "typedef unsigned long long W; typedef W V __attribute__((vector_size(64), aligned(8)));",
        "void run(const W *x, W *y, long n) { for (long i = 0; i < n; i += 8) { V v0 = {0};",
        *(f"V v{j + 1} = *(V *)(x + {j} * n + i);" for j in range(len(circuit.inputs))),
        *(
            f"V v{node} = {value(a)} & {value(b)};"
            for node, (a, b) in enumerate(circuit.gates.tolist(), circuit.first_gate)
        ),
        *(f"*(V *)(y + {j} * n + i) = {value(x)};" for j, x in enumerate(circuit.output_literals)),
        "}}",
    ]
    library = Path(folder) / "gates.so"
    command = ["gcc", "-O1", "-march=native", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(command, input="\n".join(lines), text=True, check=True)
    run = ctypes.CDLL(str(library)).run
    run.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_long]
    return lambda words, result: run(words.ctypes.data, result.ctypes.data, words.shape[1])


def scipy_stepper(net):
    """Return a loop of sparse products, from (steps, inputs[, streams]) to the outputs."""
    from scipy.sparse import csr_array

    shape = net.neuron_count, net.node_count
    weights = csr_array((net.weights.astype(np.int32), net.sources, net.starts), shape)

    def run(stimulus):
        streams = stimulus.shape[2:]
        thresholds = net.thresholds.astype(np.int32).reshape(-1, *[1] * len(streams))
        state = np.ones((net.node_count, *streams), np.int32)
        state[net.first_neuron :] = net.initial.reshape(thresholds.shape)
        outputs = np.empty((len(stimulus), len(net.outputs), *streams), np.uint8)
        for step, row in enumerate(stimulus):
            state[1 : net.first_neuron] = row
            outputs[step] = state[net.output_nodes]
            state[net.first_neuron :] = weights @ state >= thresholds
        return outputs

    return run


def numpy_loop(circuit, patterns):
    """One NumPy operation on bytes for each gate and negation, forgetting values that are spent."""
    gates = circuit.gates.tolist()
    last = {x >> 1: index for index, gate in enumerate(gates) for x in gate}
    last |= dict.fromkeys((circuit.output_literals >> 1).tolist())
    values = [np.zeros(len(patterns), bool), *np.ascontiguousarray(patterns.T).view(bool)]

    def value(literal):
        return ~values[literal >> 1] if literal & 1 else values[literal >> 1]

    for index, (a, b) in enumerate(gates):
        values.append(value(a) & value(b))
        for node in (a >> 1, b >> 1):
            if last[node] == index:
                values[node] = None
    return np.array([value(literal) for literal in circuit.output_literals]).T
