"""The networks that the search starts from."""

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.mapping import map_circuit
from mpcompile.synthesis.threshold.outputs import (
    find_cones,
    single_neurons,
    with_counting,
    with_neurons,
)
from mpcompile.synthesis.threshold.sketch import Sketch


def starts(circuit: Circuit, optimised: Circuit, limits: Limits) -> list[Sketch]:
    """Optimising can hide the source's adders or bring them out, so both circuits are mapped."""
    drafts = [map_circuit(c, limits, sums=True) for c in dict.fromkeys([circuit, optimised])]
    drafts.append(map_circuit(optimised, limits, sums=False))
    cones = find_cones(optimised)
    if counting := with_counting(drafts[-2], cones, limits):
        drafts.append(counting)
    neurons = list(single_neurons(cones, limits))
    sketches = [with_neurons(Sketch.of(draft), neurons) for draft in drafts]
    if optimised.dont_cares.any():
        free = map_circuit(optimised.replace(output_literals=optimised.dont_cares), limits, False)
        sketches = [sketch.guarded(free) for sketch in sketches]
    return [s for i, s in enumerate(sketches) if s not in sketches[:i]]
