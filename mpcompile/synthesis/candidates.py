"""The drafts that each target enters in the contest."""

from dataclasses import replace

from mpcompile.model.circuit import Circuit
from mpcompile.synthesis.choosing import Contest
from mpcompile.synthesis.columns import read_inputs
from mpcompile.synthesis.exact.search import MAX_INPUTS, MAX_SIZE, ExactSearch
from mpcompile.synthesis.gates import map_gates
from mpcompile.synthesis.latches import merge_latches
from mpcompile.synthesis.optimise import flatten, optimise
from mpcompile.synthesis.options import Options

SMALL_GATES = 100  # past this, searching for gates twice costs more than it can save
CLEAR_LEAD = 0.6  # under `hold`, the full search for gates seldom gets down to this share


def enter_gates(contest: Contest, logic: Circuit, options: Options) -> Circuit:
    """Enter optimised gates, and return the circuit that other targets should start from."""
    if not options.optimize:
        return logic

    def merged(circuit: Circuit) -> Circuit:
        return merge_latches(circuit, contest.circuit.latch_count)

    def price(circuit: Circuit) -> tuple[int, ...]:
        if circuit is logic:
            return contest.price(contest.plans[0])
        return contest.enter_gates(map_gates(merged(circuit)))

    best = optimise(logic, options)
    if options.minimize == "latency":
        best = flatten([logic, best], price, options)
    elif options.timing == "stream" or contest.circuit.has_memory:
        flatten([logic, best], price, options)
    else:
        price(best)
    if options.target == "gates":
        _enter_minima(contest, logic if logic.dont_cares.any() else merged(best), options)
    return merged(best)


def enter_weighted(contest: Contest, logic: Circuit, options: Options) -> None:
    """Enter the drafts of `mp` or `threshold`; under `stream`, all that `gates` would enter too.

    In a small circuit the full search for gates comes last, since one neuron makes it needless.
    """
    from mpcompile.synthesis.threshold.search import drafts

    streams, is_small = options.timing == "stream", len(logic.gates) <= SMALL_GATES
    as_gates = replace(options, target="gates")
    optimised = enter_gates(contest, logic, as_gates if streams and not is_small else options)
    if streams and not is_small:
        contest.plans.append(contest.winner())  # with its last needless relays taken out
    unbeatable = 1 if streams else max(1, CLEAR_LEAD * contest.leader.neuron_count)
    for draft in drafts(logic, optimised, options):
        contest.enter(draft)
    if is_small and contest.leader.neuron_count > unbeatable:
        enter_gates(contest, logic, as_gates)


def _enter_minima(contest: Contest, logic: Circuit, options: Options) -> None:
    balanced = options.timing == "stream" and not contest.circuit.has_memory
    leader = contest.leader
    size = leader.neuron_count if balanced else len(leader.graph.thresholds)
    if size > MAX_SIZE + 1 or len(read_inputs(logic)) > MAX_INPUTS:
        return
    search = ExactSearch(logic, options.effort, balanced)
    questions: list[tuple[int, int | None]] = [(size - 1, None)]
    if options.minimize == "latency" and not contest.circuit.has_memory:
        questions = [(MAX_SIZE, depth) for depth in range(1, leader.latency)]
        questions.append((size - 1, leader.latency))
    if draft := next(filter(None, (search.smallest(*question) for question in questions)), None):
        contest.enter_gates(draft)
