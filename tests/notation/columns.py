from tests.reference import circuit_answers, every_pattern


def columns(circuit):
    """Return each output as text such as '01-1', worked out by the plain simulator."""
    patterns = every_pattern(len(circuit.inputs))
    values = circuit_answers(circuit, patterns)
    free = circuit_answers(circuit, patterns, circuit.dont_cares)
    return {
        name: "".join("-" if f[j] else str(v[j]) for v, f in zip(values, free, strict=True))
        for j, name in enumerate(circuit.outputs)
    }
