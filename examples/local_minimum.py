"""Two hidden units can learn XOR, but some starts lead to a local minimum. Restarts escape it."""

import mpcompile as mp

single = [mp.train("x1 xor x2", "mlp", hidden=2, restarts=0, seed=seed) for seed in range(40)]
stuck = [run for run in single if not run.correct]
print(f"{len(stuck)} of {len(single)} starts get stuck, such as: {stuck[0].reason}")

freed = mp.train("x1 xor x2", "mlp", hidden=2, seed=stuck[0].settings.seed)
print(f"the same start, with restarts: {freed.reason}; {freed.notes[0]}")
assert freed.correct and freed.restarts > 0
mp.plot({"with restarts": freed, "one start": stuck[0]}).savefig("local_minimum.png")
