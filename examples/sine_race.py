"""Four optimisers fit a sine from the same starting weights."""

import numpy as np

import mpcompile as mp

x = np.linspace(-2, 2, 21)
sine = x, 1 + np.sin(np.pi * x / 2)
same = {"hidden": 20, "activation": "logistic", "scale": False, "goal": 0.005, "seed": 0}
entrants = {
    "descent": {"rate": 0.2},
    "momentum": {"rate": 1, "momentum": 0.9},
    "conjugate-gradient": {},
    "levenberg-marquardt": {},
}
runs = {
    name: mp.train(sine, "mlp", optimizer=name, **same, **own) for name, own in entrants.items()
}
for name, run in runs.items():
    print(f"{name:20} {run.reason}")

epochs = [run.epochs for run in runs.values()]
assert all(run.correct for run in runs.values()) and epochs == sorted(epochs, reverse=True)
mp.plot(runs).savefig("sine_race.png")
