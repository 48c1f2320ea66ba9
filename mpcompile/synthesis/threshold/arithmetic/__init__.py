"""Sums of bits, recognised by function and rebuilt with one neuron for each bit of the result."""
