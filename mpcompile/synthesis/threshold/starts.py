"""The networks that the search starts from."""

from itertools import islice

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.threshold.absorbing import absorbed
from mpcompile.synthesis.threshold.arithmetic.carries import with_ripple_carries
from mpcompile.synthesis.threshold.arithmetic.cuts import Matches, match
from mpcompile.synthesis.threshold.arithmetic.heap import fits_adder
from mpcompile.synthesis.threshold.limits import Limits
from mpcompile.synthesis.threshold.mapping import map_circuit
from mpcompile.synthesis.threshold.outputs import (
    find_cones,
    single_neurons,
    with_counting,
    with_neurons,
)
from mpcompile.synthesis.threshold.shallow import map_shallow
from mpcompile.synthesis.threshold.sketch import Sketch

NO_SUMS = Matches({}, {})


def starts(circuit: Circuit, optimised: Circuit, limits: Limits) -> list[Sketch]:
    """Optimising can hide the source's adders or bring them out, so both circuits are mapped."""
    drafts = []
    for logic in dict.fromkeys([circuit, optimised]):
        matches = match(logic) if fits_adder(limits) else NO_SUMS
        drafts.append(map_circuit(logic, limits, matches))
        if rippling := with_ripple_carries(logic, matches):
            drafts.append(map_circuit(rippling, limits, match(rippling)))
    has_freedom = circuit.dont_cares.any()
    cones = find_cones(circuit if has_freedom else optimised)
    if counting := with_counting(drafts[-1], cones, limits):
        drafts.append(counting)
    drafts.append(map_circuit(optimised, limits, NO_SUMS))

    neurons = list(single_neurons(cones, limits))
    sketches = [with_neurons(Sketch.of(d), neurons) for d in filter(limits.admit, drafts)]
    sketches = [absorbed(sketch, limits) for sketch in sketches]
    if has_freedom:
        free = map_circuit(circuit.replace(output_literals=circuit.dont_cares), limits, NO_SUMS)
        sketches = [sketch.guarded(free) for sketch in sketches]
    return [s for i, s in enumerate(sketches) if s not in sketches[:i]]


def shallow_starts(circuit: Circuit, limits: Limits) -> list[Sketch]:
    """Wider functions take fewer steps, until their readers pass the limit on fan-in."""
    drafts = (map_shallow(circuit, width) for width in (6, 5, 4, 3))
    return [Sketch.of(draft) for draft in islice(filter(limits.admit, drafts), 3)]
