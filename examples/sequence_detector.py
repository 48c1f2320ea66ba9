"""A network that fires whenever the stream so far ends with a match of a regular expression."""

import re

import mpcompile as mp

PATTERN, STREAM = "10(01)*11", "0101110010111001011"

net = mp.compile(f'found = matches(x, "{PATTERN}")')
found = mp.evaluate(net, [[int(bit)] for bit in STREAM])[:, 0].tolist()
print(net, STREAM, "".join("^" if hit else " " for hit in found), sep="\n")
assert found == [bool(re.search(f"{PATTERN}$", STREAM[: k + 1])) for k in range(len(STREAM))]
assert any(found)
