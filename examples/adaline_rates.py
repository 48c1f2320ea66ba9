"""ADALINE on AND at a slow, a right and a diverging rate, on the error surface."""

from matplotlib.figure import Figure

import mpcompile as mp

start = {"weights": [-1.5, 2], "batch": True}
slow, right, wild = runs = [
    mp.train("x1 and x2", "adaline", "hagan", rate=rate, **start) for rate in (0.05, 0.5, 1.2)
]
assert slow.stop == right.stop == "converged" and slow.epochs > 100 and right.epochs == 2
assert wild.stop == "diverged" and wild.stable_rate == 1

figure = Figure(figsize=(14, 5), layout="constrained")
for run, ax in zip(runs, figure.subplots(1, 3), strict=True):
    title = f"rate {float(run.settings.rate)}"
    print(f"{title}: {run.reason}")
    mp.plot(run, "surface", ax)
    ax.set_title(title)
figure.savefig("adaline_rates.png")
