"""The check that ends every compile."""

import numpy as np

from mpcompile.lowering.networks import behaviour
from mpcompile.model.circuit import Circuit
from mpcompile.model.network import Network
from mpcompile.proof.equivalence import Budget, decide

_CONFLICTS_A_GATE = 2_500
_WIDE_CONFLICTS, _FEW_CONFLICTS, _MANY_GATES = 500, 40, 20_000
_MAX_LATCHES = 12_000
_WORDS_A_GATE = 2**19  # every pattern of about 25 inputs


class MiscompiledError(RuntimeError):
    """The compiler made a wrong network. That is a fault of the program, never of its input."""


def check_compiled(circuit: Circuit, net: Network) -> str:
    """Return how `net`, read at its stated timing, was shown to answer as `circuit` does."""
    if (net.inputs, net.outputs) != (circuit.inputs, circuit.outputs):
        raise MiscompiledError("the compiled network's ports differ from its source's")
    answers = behaviour(net)
    gates = len(circuit.gates) + len(answers.gates)
    budget = Budget(
        gate_conflicts=_gate_conflicts(net, gates),
        word_operations=gates * _WORDS_A_GATE,
        induction_ticks=2,
        latches=_MAX_LATCHES,
    )
    finding = decide(circuit, answers, budget)
    if finding.witness is not None:
        patterns = ", ".join("".join(map(str, row)) for row in finding.witness.tolist())
        raise MiscompiledError(f"the compiled network differs from its source on {patterns}")
    return finding.how


def _gate_conflicts(net: Network, gates: int) -> int:
    """Wide neurons lower to gates that few of the source's equal, so a hard try takes minutes."""
    if np.diff(net.starts).max() <= 2:
        return _CONFLICTS_A_GATE
    return _WIDE_CONFLICTS if gates <= _MANY_GATES else _FEW_CONFLICTS
