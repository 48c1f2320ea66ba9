"""The check that ends every compile."""

from mpcompile.lowering.networks import behaviour
from mpcompile.model.circuit import Circuit
from mpcompile.model.network import Network
from mpcompile.proof.equivalence import Budget, decide

_CONFLICTS_A_GATE = 2_500
_MAX_LATCHES = 12_000
_WORDS_A_GATE = 2**19  # every pattern of about 25 inputs


class MiscompiledError(RuntimeError):
    """The compiler made a wrong network. That is a fault of the program, never of its input."""


def check_compiled(circuit: Circuit, net: Network) -> str:
    """Return how `net`, read at its stated timing, was shown to answer as `circuit` does."""
    if (net.inputs, net.outputs) != (circuit.inputs, circuit.outputs):
        raise MiscompiledError("the compiled network's ports differ from its source's")
    answers = behaviour(net)
    work = (len(circuit.gates) + len(answers.gates)) * _WORDS_A_GATE
    budget = Budget(
        gate_conflicts=_CONFLICTS_A_GATE,
        word_operations=work,
        induction_ticks=2,
        latches=_MAX_LATCHES,
    )
    finding = decide(circuit, answers, budget)
    if finding.witness is not None:
        patterns = ", ".join("".join(map(str, row)) for row in finding.witness.tolist())
        raise MiscompiledError(f"the compiled network differs from its source on {patterns}")
    return finding.how
