"""Asking for ever larger networks until one exists, within a budget of SAT conflicts."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from mpcompile.model.circuit import TRUE, Circuit
from mpcompile.model.network import BIAS
from mpcompile.synthesis.columns import columns, read_inputs
from mpcompile.synthesis.draft import Draft, Unit
from mpcompile.synthesis.exact.encoding import Encoding, Problem
from mpcompile.synthesis.gates import ALWAYS, AND_NOT, NEVER

MAX_INPUTS, MAX_SIZE = 6, 14
CONFLICTS = 6_000  # for one question at effort 1; half as many for each input past three
UNDECIDED_QUESTIONS = 2


class ExactSearch:
    """For a circuit without latches. With `balanced`, its relays count as neurons."""

    def __init__(self, circuit: Circuit, effort: int, balanced: bool) -> None:
        self.input_count, self.inputs = len(circuit.inputs), read_inputs(circuit)
        self.conflicts = (CONFLICTS << effort) // max(2, 2 ** (len(self.inputs) - 2))
        self.patience = UNDECIDED_QUESTIONS
        table = columns(circuit, self.inputs)
        self.outputs = [
            (table[literal] & table[free ^ 1], table[literal ^ 1] & table[free ^ 1])
            for literal, free in zip(circuit.output_literals, circuit.dont_cares, strict=True)
        ]
        # Where no relays are counted, an output that is an input needs no neuron.
        self.wires = {} if balanced else {(table[2 * v], table[2 * v + 1]): v for v in self.inputs}
        self.problem = Problem(
            rows=table[TRUE].bit_length(),
            inputs=[table[2 * node] for node in self.inputs],
            outputs=[output for output in dict.fromkeys(self.outputs) if output not in self.wires],
            may_use_bias=not all(zeros & 1 for _, zeros in self.outputs),
            balanced=balanced,
        )

    def smallest(self, most: int, depth: int | None = None) -> Draft | None:
        """Return the draft with the fewest neurons, up to `most`, that the budget finds."""
        if depth is not None:
            most = min(most, (2**depth - 1) * len(self.problem.outputs))
        fewest = max((self._fewest(*output) for output in self.problem.outputs), default=most + 1)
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

    def _ask(self, size: int, depth: int | None) -> Draft | Literal[False] | None:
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
        return self._draft(units, carriers)

    def _draft(self, units: list[Unit], carriers: list[int]) -> Draft:
        """Number the nodes as the circuit does, and leave the relays to the scheduler."""
        draft, nodes = Draft(self.input_count, [], []), [BIAS, *self.inputs]
        for unit in units:
            a, b = (nodes[signal] for signal in unit.sources)
            if a == b != BIAS and unit.weights != AND_NOT:
                nodes.append(a)
                continue
            nodes.append(draft.first_unit + len(draft.units))
            constant = NEVER if unit.weights == AND_NOT else ALWAYS
            draft.units.append(constant if a == b else unit._replace(sources=(a, b)))
        carrier = dict(zip(self.problem.outputs, (nodes[c] for c in carriers), strict=True))
        draft.outputs += map((self.wires | carrier).__getitem__, self.outputs)
        return draft
