"""The public functions, which take any source."""
