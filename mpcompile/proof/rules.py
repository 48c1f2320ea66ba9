"""McCulloch and Pitts' rules: equal excitation, and inhibition that always stops a neuron."""

import numpy as np

from mpcompile.model.names import counted, listed
from mpcompile.model.network import BIAS, Network
from mpcompile.model.numbers import decimal_text

_MAX_NAMED = 5


def broken_rules(net: Network) -> list[str]:
    """Name the neurons that break a rule. A bias counts as part of the threshold."""
    rows, weights, constant = net.targets - net.first_neuron, net.weights, net.sources == BIAS
    excites, inhibits = (weights > 0) & ~constant, (weights < 0) & ~constant
    one_weight, most = np.zeros_like(net.thresholds), np.zeros_like(net.thresholds)
    one_weight[rows[excites]] = weights[excites]
    np.add.at(most, rows[excites | constant], weights[excites | constant])
    unequal = excites & (weights != one_weight[rows])
    weak = inhibits & (most[rows] + weights >= net.thresholds[rows])

    def text(number: int) -> str:
        return decimal_text(int(number), net.places)

    culprits, lines = np.flatnonzero(np.bincount(rows[unequal | weak])), []
    for row in culprits[:_MAX_NAMED]:
        links = np.arange(net.starts[row], net.starts[row + 1])
        if unequal[links].any():
            shown = [
                f"{text(weights[i])} from {net.names[net.sources[i]]}" for i in links if excites[i]
            ]
            lines.append(f"{net.neurons[row]} has unequal excitation: {listed(shown)}")
        for i in links[weak[links]][:1]:
            lines.append(
                f"{net.neurons[row]} has inhibition that is not absolute: it can fire in spite of "
                f"{net.names[net.sources[i]]}, as {text(most[row])} - {text(-weights[i])} "
                f">= {text(net.thresholds[row])}"
            )
    if len(culprits) > _MAX_NAMED:
        lines.append(f"a rule is broken by {counted(len(culprits) - _MAX_NAMED, 'more neuron')}")
    return lines
