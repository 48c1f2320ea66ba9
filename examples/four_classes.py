"""Two perceptrons draw two lines, and a decoding layer names the four classes between them."""

import mpcompile as mp

points = [[1, 1], [1, 2], [2, -1], [2, 0], [-1, 2], [-2, 1], [-1, -1], [-2, -2]]
labels = ["A", "A", "B", "B", "C", "C", "D", "D"]

run = mp.train((points, labels), "perceptron", "hagan")
print(run.reason, run.weights, run.network, sep="\n")
assert run.weights.shape == (2, 2) and run.predict(points).tolist() == labels
assert run.network.outputs == ("A", "B", "C", "D")
mp.save(run, "four_classes.png", kind="regions")
