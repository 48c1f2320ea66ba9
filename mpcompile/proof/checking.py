"""The check that ends every compile."""

from mpcompile.lowering.networks import behaviour
from mpcompile.model.circuit import Circuit
from mpcompile.model.network import Network
from mpcompile.proof.equivalence import Budget, decide


class MiscompiledError(RuntimeError):
    """The compiler made a wrong network. That is a fault of the program, never of its input."""


def check_compiled(circuit: Circuit, net: Network) -> str:
    """Return how `net`, read at its stated timing, was shown to answer as `circuit` does."""
    if (net.inputs, net.outputs) != (circuit.inputs, circuit.outputs):
        raise MiscompiledError("the compiled network's ports differ from its source's")
    answers = behaviour(net)
    finding = decide(circuit, answers, _budget(len(circuit.gates) + len(answers.gates)))
    if finding.witness is not None:
        patterns = ", ".join("".join(map(str, row)) for row in finding.witness.tolist())
        raise MiscompiledError(f"the compiled network differs from its source on {patterns}")
    return finding.how


def _budget(gates: int) -> Budget:
    """A conflict costs more in a larger circuit, so each gate is allowed fewer of them."""
    return Budget(
        gate_conflicts=max(10, min(1_000, 20_000_000 // (gates + 1))),
        word_operations=gates << 20,
        induction_ticks=2,
    )
