"""Circuits as machine code: map to operations, order them, give them registers, compile."""
