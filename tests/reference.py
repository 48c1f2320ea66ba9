"""Plain simulators that share no logic with the package."""

from itertools import product


def step_network(net, stimulus):
    """Return every node's value at each step of `stimulus`, a list of input rows."""
    state, history = [int(bit) for bit in net.initial], []
    for row in stimulus:
        values = [1, *map(int, row), *state]
        history.append(values)
        state = [
            int(sum(w * values[s] for s, w in zip(sources, weights, strict=True)) >= threshold)
            for sources, weights, threshold in net.rows()
        ]
    return history


def network_answers(net, patterns):
    """Hold each pattern for a period, and read its answer after the latency."""
    held = [row for row in patterns for _ in range(net.period)]
    history = step_network(net, held + [[0] * len(net.inputs)] * net.latency)
    steps = [history[k * net.period + net.latency] for k in range(len(patterns))]
    return [[values[node] for node in net.output_nodes] for values in steps]


def circuit_answers(circuit, patterns, literals=None):
    """Return the outputs, or other `literals`, for one sequence of patterns."""
    literals = circuit.output_literals if literals is None else literals
    state, answers = [int(bit) for bit in circuit.latch_initial], []
    for row in patterns:
        values = [v for bit in (0, *map(int, row), *state) for v in (bit, 1 - bit)]
        for a, b in circuit.gates.tolist():
            values += [values[a] & values[b], 1 - (values[a] & values[b])]
        answers.append([values[literal] for literal in literals])
        state = [values[literal] for literal in circuit.latch_next]
    return answers


def every_pattern(inputs):
    return [list(row) for row in product((0, 1), repeat=inputs)]
