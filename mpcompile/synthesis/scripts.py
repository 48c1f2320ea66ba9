"""ABC's optimisers, as moves from one circuit to another of the same function."""

from collections.abc import Callable

from mpcompile.errors import Error
from mpcompile.formats.abc import transform
from mpcompile.model.circuit import Circuit

Move = Callable[[Circuit], Circuit]


def _move(*commands: str) -> Move:
    def run(circuit: Circuit) -> Circuit:
        try:
            return transform(circuit, "; ".join(commands))
        except Error:  # ABC is missing, or gave up on this circuit, which is still right as it is
            return circuit

    return run


# In rewrite, refactor, resub and balance, -l lets the depth grow; in dc2 it forbids that.
_COMPRESS2RS = (
    "balance -l; resub -K 6 -l; rewrite -l; resub -K 6 -N 2 -l; refactor -l; resub -K 8 -l; "
    "balance -l; resub -K 8 -N 2 -l; rewrite -l; resub -K 10 -l; rewrite -z -l; "
    "resub -K 10 -N 2 -l; balance -l; resub -K 12 -l; refactor -z -l; resub -K 12 -N 2 -l; "
    "rewrite -z -l; balance -l"
)
_TIDY = "strash; dc2; resub -K 8 -N 2 -l; rewrite -z -l"
_TIDY_LEVEL = "strash; dc2 -l -b; resub -K 8 -N 2; rewrite -z"
_SIMPLIFY = "&mfs -e -C 200 -W 4 -M 300 -D 20; &st; &put"  # wider windows stall on multipliers
_COLLAPSE = "collapse -B 3000"  # gives up past this many nodes of a decision diagram

QUICKEST = _move("rewrite -l")  # resub crawls where signals have thousands of readers
QUICK = _move("rewrite -l; resub -K 6 -l")
COMPRESS = _move(_COMPRESS2RS)

# These forget the source's structure and start again from its function. Each comes with the most
# inputs that it is safe for: the first two list a sum of products, which can be exponential.
RESTARTS = {
    _move(_COLLAPSE, "sop -C 1000; fx", _TIDY, _TIDY): 16,
    _move(_COLLAPSE, "dsd; bdd; muxes", _TIDY, _TIDY): 16,
    _move(_COLLAPSE, "muxes", _TIDY, _TIDY): 64,
}

# Each maps to lookup tables, simplifies those by their don't-cares, and returns to other gates.
SHRINK = (
    _move("&get; &if -a -K 4", _SIMPLIFY, _TIDY),
    _move("dch -C 100; if -K 4 -a; mfs2 -e -W 10 -L 20 -C 200; strash", _COMPRESS2RS),
    _move("dch -C 100; if -K 6 -a; mfs2 -C 200; fx", _TIDY, _TIDY),
    _move("&get; &dch -C 100; &if -a -K 3", _SIMPLIFY, _TIDY),
)

FLATTEN = (
    _move("balance; rewrite; refactor; balance", _TIDY_LEVEL),
    _move("&get; &sopb; &st; &sopb; &st; &put", _TIDY_LEVEL),
    _move("dch -C 100; if -K 4; mfs2 -C 200", _TIDY_LEVEL),
    _move("dch -C 100; if -g -K 6", _TIDY_LEVEL),
)
