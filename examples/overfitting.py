"""Spare hidden units make learning easier, and let a network learn the noise too."""

import numpy as np
from matplotlib.figure import Figure

import mpcompile as mp

PARITY = "a xor b xor c xor d"
solved = {
    hidden: sum(
        mp.train(PARITY, "mlp", hidden=hidden, restarts=0, seed=s).correct for s in range(20)
    )
    for hidden in (3, 4, 12)
}
print("starts of 20 that learn parity, by hidden units:", solved)
assert solved[3] < solved[12] == 20

x, between = np.linspace(-2, 2, 21), np.linspace(-1.9, 1.9, 20)
noisy = x, np.sin(np.pi * x / 2) + np.random.default_rng(0).normal(0, 0.25, len(x))
test = between, np.sin(np.pi * between / 2)
runs = {
    "2 units": mp.train(noisy, "mlp", hidden=2, test=test, patience=0, restarts=0),
    "20 units": mp.train(noisy, "mlp", hidden=20, test=test, patience=0),
    "20 units, stopped early": mp.train(noisy, "mlp", hidden=20, test=test),
}
small, large, stopped = runs.values()
assert large.mse < small.mse and large.test_mse > 2 * max(small.test_mse, stopped.test_mse)

figure = Figure(figsize=(13, 8), layout="constrained")
for (name, run), (above, below) in zip(runs.items(), figure.subplots(2, 3).T, strict=True):
    print(f"{name}: training error {run.mse:.4f}, test error {run.test_mse:.4f}")
    mp.plot(run, "fit", above)
    mp.plot(run, "error", below)
    above.set_title(name)
figure.savefig("overfitting.png")
