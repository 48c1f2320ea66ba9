"""Running circuits and networks."""
