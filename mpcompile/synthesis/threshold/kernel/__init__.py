"""The inner loops of the search: plain Python that numba compiles for all but tiny jobs.

Nothing here allocates. The search solves some ten thousand small linear programs and SAT problems
a second, on neurons that change between calls, which is why it has solvers of its own: one call
into a general solver costs as much as a dozen whole moves.
"""
