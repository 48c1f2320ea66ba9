"""From circuits to networks."""
