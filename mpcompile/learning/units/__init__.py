"""One layer of units: Hebb, the perceptron, ADALINE and the delta rule."""
