"""The true minimum of the `gates` target for small functions, by SAT."""
