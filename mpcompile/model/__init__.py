"""The three types: truth tables, circuits and networks."""
