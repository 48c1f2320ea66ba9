"""Simulated annealing of a circuit, by moves that are exact within a small window."""
