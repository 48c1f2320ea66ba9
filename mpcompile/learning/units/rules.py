"""The single-layer rules. The same lines run on fractions, on decimals, and compiled on doubles.

Each rule changes a weight by  rate * error * input,  and differs only in what it calls the error.
"""

from math import exp
from typing import Any

HEBB, FAUSETT_PERCEPTRON, PERCEPTRON, ADALINE, DELTA_SIGMOID = range(5)


def respond(rule: int, net: Any, target: Any, dead_zone: Any, low: int) -> tuple[Any, Any]:
    """Return the unit's output while it learns, and its error."""
    if rule == HEBB:
        return target, target
    if rule == FAUSETT_PERCEPTRON:
        sign = 1 if net > dead_zone else -1 if net < -dead_zone else 0
        return sign, (target if sign != target else 0)
    if rule == PERCEPTRON:
        step = 1 if net >= 0 else low
        return step, target - step
    if rule == ADALINE:
        return net, target - net
    output = 1 / (1 + exp(min(-net, 700.0)))
    return output, output * (1 - output) * (target - output)


def net_input(weights: Any, pattern: Any, constant: int) -> Any:
    """The last weight is on the constant input: 1 for a bias, -1 for a threshold, 0 for neither."""
    count = len(pattern)
    net = weights[count] * constant
    for four in range(count // 4):  # in fours, so that no sum waits long for the one before
        i = 4 * four
        first = weights[i] * pattern[i] + weights[i + 1] * pattern[i + 1]
        net += first + (weights[i + 2] * pattern[i + 2] + weights[i + 3] * pattern[i + 3])
    for i in range(count // 4 * 4, count):
        net += weights[i] * pattern[i]
    return net


def present(
    weights: Any,
    changed: Any,
    patterns: Any,
    targets: Any,
    care: Any,
    rate: Any,
    dead_zone: Any,
    rule: int,
    constant: int,
    low: int,
) -> int:
    """Show each pattern to each unit, add the changes to `changed`, and count the wrong outputs.

    To learn after each pattern, pass the same array as `weights` and `changed`.
    """
    wrong = 0
    for row in range(len(patterns)):
        pattern = patterns[row]
        for unit in range(len(weights)):
            if care[row][unit]:
                target = targets[row][unit]
                net = net_input(weights[unit], pattern, constant)
                output, error = respond(rule, net, target, dead_zone, low)
                wrong += output != target
                if error:
                    step, new = rate * error, changed[unit]
                    for i in range(len(pattern)):
                        new[i] += step * pattern[i]
                    new[len(pattern)] += step * constant
    return wrong
