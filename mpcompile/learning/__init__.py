"""The classic learning rules."""
