"""One column in tens of thousands drowns the others, until each is scaled to 0 ... 1."""

import mpcompile as mp

people = {"income": [34780, 31252, 39317, 36100, 33020], "years": [7, 1, 2, 6, 2]}
granted = [1, -1, -1, 1, -1]

ranges = mp.train((people, None), "scaling")
print("scaled:", ranges.scaled.round(2).tolist())
print("a new row is not clipped:", ranges.predict([40000, 4]).round(2))

raw = mp.train((people, granted), "adaline")
scaled = mp.train((people, granted), "adaline", scale=True)
print(f"as they are: {raw.reason}\nscaled: {scaled.reason}")
assert scaled.correct and not raw.correct
