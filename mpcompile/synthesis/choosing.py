"""Pricing drafts as the networks that they would become, and keeping the best."""

from mpcompile.model.circuit import Circuit
from mpcompile.model.network import MAX_NEURONS
from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.gates import THRESHOLD, with_unit_weights
from mpcompile.synthesis.options import Options
from mpcompile.synthesis.timing.graph import close_latches
from mpcompile.synthesis.timing.schedule import Schedule, finish, schedule

NEAR = 1.15  # a rough schedule this close to the best may prove better once finished
MAX_RUNNER_UP = 50_000  # gates; finishing a larger one takes too long for that chance


class Contest:
    """Among equals the first entered wins, so enter the source's own gates first.

    With memory, they also set the period to beat: no saving of neurons makes up for a longer one.
    """

    def __init__(self, circuit: Circuit, options: Options) -> None:
        self.circuit, self.options = circuit, options
        self.relay_weight = THRESHOLD if options.target == "gates" else 1
        self.plans: list[Schedule] = []

    def enter(self, draft: Draft) -> tuple[int, ...]:
        """Return the price of `draft`."""
        graph = close_latches(draft, self.circuit, self.relay_weight)
        self.plans.append(schedule(graph, self.options.timing))
        return self.price(self.plans[-1])

    def enter_gates(self, draft: Draft) -> tuple[int, ...]:
        return self.enter(draft if self.options.target == "gates" else with_unit_weights(draft))

    def price(self, plan: Schedule) -> tuple[int, ...]:
        """The lower, the better."""
        too_large = plan.neuron_count > MAX_NEURONS
        if self.options.minimize == "latency":
            return too_large, plan.latency, plan.period, plan.neuron_count
        if not self.circuit.has_memory:
            return too_large, plan.neuron_count
        allowed = max(plan.period, self.plans[0].period)
        return too_large, allowed, plan.neuron_count, plan.period, plan.latency

    @property
    def leader(self) -> Schedule:
        return min(self.plans, key=self.price)

    def winner(self) -> Schedule:
        """Return the best schedule, with the fewest relays that it can have."""
        first, leader = self.plans[0], self.leader
        is_close = first is not leader and first.neuron_count < NEAR * leader.neuron_count
        has_chance = is_close and first.graph.end <= MAX_RUNNER_UP
        return min(map(finish, [first, leader] if has_chance else [leader]), key=self.price)
