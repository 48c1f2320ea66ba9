"""Asking for ever larger networks until one exists, within a budget of SAT conflicts."""

from concurrent.futures import ThreadPoolExecutor

from mpcompile.model.circuit import TRUE, Circuit
from mpcompile.model.network import BIAS
from mpcompile.synthesis.columns import columns, read_inputs
from mpcompile.synthesis.draft import Draft
from mpcompile.synthesis.exact.encoding import Encoding, Problem

MAX_INPUTS, MAX_SIZE = 6, 14
CONFLICTS = 6_000  # for one question, at effort 1 and three inputs
UNDECIDED_QUESTIONS = 2


class ExactSearch:
    """For a circuit without latches. With `balanced`, the drafts hold their relays."""

    def __init__(self, circuit: Circuit, effort: int, balanced: bool) -> None:
        self.input_count, self.inputs = len(circuit.inputs), read_inputs(circuit)
        self.conflicts = (CONFLICTS << effort) // max(2, 2 ** (len(self.inputs) - 2))
        self.patience = UNDECIDED_QUESTIONS if len(self.inputs) <= MAX_INPUTS else 0
        if not self.patience:
            return
        table = columns(circuit, self.inputs)
        self.outputs = [
            (table[literal] & table[free ^ 1], table[literal ^ 1] & table[free ^ 1])
            for literal, free in zip(circuit.output_literals, circuit.dont_cares, strict=True)
        ]
        self.problem = Problem(
            rows=table[TRUE].bit_length(),
            inputs=[table[2 * node] for node in self.inputs],
            outputs=list(dict.fromkeys(self.outputs)),
            may_use_bias=not all(zeros & 1 for _, zeros in self.outputs),
            balanced=balanced,
        )

    def smallest(self, most: int, depth: int | None = None) -> Draft | None:
        """Return the draft with the fewest neurons, up to `most`, that the budget finds."""
        if not self.patience:
            return None
        if depth is not None:
            most = min(most, (2**depth - 1) * len(self.problem.outputs))
        fewest = max(self._fewest(*output) for output in self.problem.outputs)
        sizes, found = list(range(fewest, most + 1)), None
        # Too few neurons are soon refuted, and plenty soon found; the hard sizes lie between.
        while sizes and (answer := self._ask(sizes.pop(0), depth)) is not None:
            if answer:
                return answer
        while sizes and (answer := self._ask(sizes.pop(), depth)):
            found = answer
        return found

    def _fewest(self, ones: int, zeros: int) -> int:
        """A lower bound for one output, which spares AND, OR and XOR the solver.

        Joining n signals takes n - 1 neurons. An input that can both raise and lower the output
        reaches it by two paths, which takes one more; one such fork cannot serve every input.
        """
        ways = []
        for column in self.problem.inputs:
            stride = (column & -column).bit_length() - 1
            raises, lowers = zeros << stride & ones & column, ones << stride & zeros & column
            if raises or lowers:
                ways.append(bool(raises and lowers))
        needs_bias = ones & 1
        return max(1, len(ways) + needs_bias - 1 + (any(ways) and 1 + all(ways)))

    def _ask(self, size: int, depth: int | None) -> Draft | bool | None:
        """Return a draft of this size, False if there is none, or None if that stays undecided."""
        if not self.patience:
            return None
        from pysat.solvers import Solver

        encoding = Encoding(self.problem, size, depth)
        with Solver(name="cadical300") as solver, ThreadPoolExecutor(1) as worker:
            solver.append_formula(encoding.clauses)
            solver.conf_budget(self.conflicts)
            # On the main thread the library would take Ctrl-C for itself.
            answer = worker.submit(solver.solve_limited).result()
            if not answer:
                self.patience -= answer is None
                return answer
            units, carriers = encoding.decode(solver.get_model())
        first = 1 + self.input_count
        nodes = [BIAS, *self.inputs, *range(first, first + size)]
        units = [u._replace(sources=tuple(nodes[s] for s in u.sources)) for u in units]
        carrier = dict(zip(self.problem.outputs, carriers, strict=True))
        return Draft(self.input_count, units, [nodes[carrier[output]] for output in self.outputs])
