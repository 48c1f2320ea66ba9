"""The compiler, stage by stage."""

from mpcompile.model.circuit import Circuit
from mpcompile.model.network import Network
from mpcompile.proof.checking import check_compiled
from mpcompile.synthesis.assembly import assemble
from mpcompile.synthesis.draft import Unit
from mpcompile.synthesis.gates import map_gates, with_unit_weights
from mpcompile.synthesis.latches import cut_open, merge_latches
from mpcompile.synthesis.optimise import optimise
from mpcompile.synthesis.options import Options
from mpcompile.synthesis.timing.graph import close_latches
from mpcompile.synthesis.timing.schedule import schedule


def synthesize(circuit: Circuit, options: Options) -> Network:
    logic = cut_open(circuit)
    optimised = logic
    if options.optimize:
        optimised = merge_latches(optimise(logic, options), circuit.latch_count)
    drafts = [map_gates(c) for c in dict.fromkeys([logic, optimised])]
    weight = 2
    if options.target != "gates":
        from mpcompile.synthesis.threshold import search

        weight = 1
        drafts = [*search.drafts(logic, optimised, options), *map(with_unit_weights, drafts)]
    graphs = [close_latches(draft, circuit, Unit((), (), weight)) for draft in drafts]
    plan = min((schedule(g, options.timing) for g in graphs), key=lambda p: p.neuron_count)
    net = assemble(plan, circuit, weight)
    return net.replace(checked=check_compiled(circuit, net))
