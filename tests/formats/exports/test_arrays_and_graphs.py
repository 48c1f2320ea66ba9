from io import BytesIO

import networkx
import numpy as np
from hypothesis import example, given

import mpcompile as mp
from mpcompile.formats.exports.graphml import write_graphml
from mpcompile.formats.exports.npz import write_npz
from tests.formats.exports import samples
from tests.strategies import networks

NETWORKS = samples.NUMBERS.flatmap(lambda numbers: networks(True, numbers))


@given(NETWORKS)
@example(samples.oddly_named())
def test_numpy_alone_steps_the_arrays(net):
    data = dict(np.load(BytesIO(write_npz(net)), allow_pickle=False))
    weights, thresholds = ([*map(int, data[key])] for key in ("weights", "thresholds"))
    matrix = np.zeros((len(data["names"]),) * 2, object)
    matrix[data["targets"], data["sources"]] = weights
    stimulus, state, answers = samples.random_rows(8, len(net.inputs)), data["initial"], []
    for row in stimulus:
        values = np.array([1, *row, *map(int, state)], object)
        answers.append(values[data["output_nodes"]].tolist())
        state = (matrix @ values)[-len(state) :] >= np.array(thresholds, object)
    assert answers == samples.stepped_outputs(net, stimulus)
    assert (tuple(data["inputs"]), tuple(data["outputs"])) == (net.inputs, net.outputs)
    assert (data["latency"], data["period"]) == (net.latency, net.period)


@given(NETWORKS)
@example(samples.oddly_named())
def test_networkx_reads_the_whole_network_from_graphml(net):
    assert mp.from_networkx(networkx.read_graphml(BytesIO(write_graphml(net)))) == net


def test_graphml_weights_are_numbers():
    graph = networkx.read_graphml(BytesIO(write_graphml(samples.at_the_threshold())))
    assert graph.edges["a", "both"]["weight"] == 0.7
    assert graph.nodes["both"] == {"kind": "neuron", "threshold": 0.8, "initial": 0}
