"""The compiler, stage by stage."""

from mpcompile.model.circuit import Circuit
from mpcompile.model.network import Network
from mpcompile.proof.checking import check_compiled
from mpcompile.synthesis.assembly import assemble
from mpcompile.synthesis.candidates import enter_gates, enter_weighted
from mpcompile.synthesis.choosing import Contest
from mpcompile.synthesis.gates import map_gates
from mpcompile.synthesis.latches import cut_open
from mpcompile.synthesis.options import Options


def synthesize(circuit: Circuit, options: Options) -> Network:
    """Return the best network that `options` lead to, checked against `circuit`."""
    logic = cut_open(circuit)

    contest = Contest(circuit, options)
    contest.enter_gates(map_gates(logic))
    if options.target == "gates":
        enter_gates(contest, logic, options)
    else:
        enter_weighted(contest, logic, options)

    options.progress("placing relays", 0)
    net = assemble(contest.winner(), circuit, contest.relay_weight)

    options.progress("checking", 0)
    return net.replace(checked=check_compiled(circuit, net))
