"""Judging the timing of a hand-made network."""

from collections.abc import Iterator
from itertools import islice

from mpcompile.lowering.networks import answers_settled, settled
from mpcompile.model.names import counted
from mpcompile.model.network import Network
from mpcompile.model.paths import NO_PATH
from mpcompile.proof.equivalence import Budget
from mpcompile.proof.replay import explain
from mpcompile.proof.sides import Side, compare_sides

_MAX_SEARCHED_NEURONS = 100  # a larger network is told its uneven paths, but not tried at others
_MAX_TRIED_LATENCY = 8
_MAX_NAMED = 3
_MAX_PATH_NAMES = 7
_SIMULATION_ONLY = Budget()


def when_right(side: Side, net: Network) -> list[str]:
    """For a network that is right at its own timing, say why it cannot take a pattern a step."""
    if net.period == 1 or not answers_settled(net) or not (lines := _uneven_paths(net)):
        return []
    if net.neuron_count <= _MAX_SEARCHED_NEURONS:
        hurried = side.but(logic=net.replace(period=1, latency=net.implied_timing["latency"]))
        calm = Side(settled(net), side.ports, "the settled network")
        outcome = compare_sides(calm, hurried, _SIMULATION_ONLY)
        if outcome.finding.equal:
            lines.append("even so, no sequence gives a wrong output, at a new pattern every step")
        elif outcome.finding.equal is False:
            example, *details = explain(calm, hurried, outcome)
            lines += [f"a new pattern every step is too fast for it: {example}", *details]
    return lines


def when_wrong(side: Side, net: Network, other: Side, budget: Budget) -> list[str]:
    """For a network that gives a wrong answer, say so if only its timing is to blame."""
    stated = f"at latency {net.latency} and period {net.period}"
    if not other.logic.has_memory and net.paths is not None:
        if answers_settled(net):
            return []
        if not compare_sides(side.but(logic=settled(net)), other, budget).finding.equal:
            return _uneven_paths(net)
        depth = int(net.paths.depth[net.output_nodes].max())
        timings = [net.implied_timing, {"latency": depth + 1, "period": depth + 1}]
        lines = [f"the function is right once settled, but not {stated}", *_uneven_paths(net)]
        safe = next(t for t in timings if answers_settled(net.replace(**t)))
        return [*lines, _advice(**safe)]
    if net.neuron_count <= _MAX_SEARCHED_NEURONS:
        for latency in range(min(net.neuron_count, _MAX_TRIED_LATENCY) + 1):
            retimed = side.but(logic=net.replace(latency=latency, period=1))
            if compare_sides(retimed, other, _SIMULATION_ONLY).finding.equal:
                return [f"the answers are there, but not {stated}", _advice(latency, 1)]
    return []


def _advice(latency: int, period: int) -> str:
    return f"it is right if it states latency: {latency} and period: {period}"


def _uneven_paths(net: Network) -> list[str]:
    return [f"uneven paths: {line}" for line in islice(_unevenness(net), _MAX_NAMED)]


def _unevenness(net: Network) -> Iterator[str]:
    """Yield each place where signals of different ages meet, from the outputs back."""
    assert net.paths is not None
    age, first = net.paths.longest, net.first_neuron

    def fed(node: int) -> list[int]:
        sources = net.sources[net.starts[node - first] : net.starts[node - first + 1]]
        return sources[age[sources] != NO_PATH].tolist()

    def path(*nodes: int) -> str:
        trail = list(nodes)
        while trail[-1] >= first:
            trail.append(max(fed(trail[-1]), key=age.item))
        names = [net.names[node] for node in reversed(trail)]
        if len(names) > _MAX_PATH_NAMES:
            names[2:-3] = ["..."]
        return f"{' -> '.join(names)} takes {counted(len(trail) - 1, 'step')}"

    def contrast(nodes: list[int], *reader: int) -> Iterator[str]:
        early, late = min(nodes, key=age.item), max(nodes, key=age.item)
        if gap := age.item(late) - age.item(early):
            remedy = f"add {counted(gap, 'relay')} after {net.names[early]}"
            yield f"{path(*reader, early)}, but {path(*reader, late)}; {remedy}"

    pending = [node for node in dict.fromkeys(net.output_nodes.tolist()) if age[node] != NO_PATH]
    if pending:
        yield from contrast(pending)
    seen = set(pending)
    for node in pending:
        yield from contrast(sources := fed(node), node)
        pending += (new := [s for s in sources if s >= first and s not in seen])
        seen.update(new)
