"""The parts of the report that compares the compiler with the learning rules."""
