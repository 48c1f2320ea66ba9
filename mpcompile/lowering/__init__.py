"""From neurons to bit operations."""
