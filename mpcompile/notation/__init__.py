"""Logic as people write it."""
