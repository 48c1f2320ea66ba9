"""Networks that store patterns and recall them from a probe."""
