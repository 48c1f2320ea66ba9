import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import mpcompile as mp
from mpcompile.views.figures import figure_bytes
from mpcompile.views.training import plot_kinds

FRAME = pd.DataFrame({"kind": list("aabb"), "wide": [0.1, 0.2, 0.9, 1.1], "tall": [1, 2, 1, 2]})
LINE = np.linspace(0, 1, 12), np.linspace(3, 5, 12)


def test_a_dataframe_is_data_and_columns_go_by_name():
    for run in (mp.train(FRAME, outputs="kind"), mp.train((FRAME[["wide", "tall"]], FRAME.kind))):
        assert run.network.inputs == ("wide", "tall")
        assert run.predict(FRAME[["tall", "kind", "wide"]]).tolist() == list("aabb")
    with pytest.raises(mp.Error, match="lack the columns tall"):
        run.predict(FRAME[["wide", "kind"]])


def test_a_gap_in_a_dataframe_is_named():
    frame = FRAME.assign(tall=pd.array([1, None, 1, 2], "Int64"))
    with pytest.raises(mp.Error, match="row 2, column 'tall' of the inputs is missing"):
        mp.train(frame, outputs="kind")


def test_a_trace_plots_as_a_raster():
    figure = mp.plot(mp.simulate(mp.compile("a and b"), [[1, 1], [0, 1]]))
    assert {"a", "b", "y"} <= {label.get_text() for label in figure.axes[0].get_yticklabels()}


def test_the_decision_line_is_where_the_net_input_is_zero():
    run = mp.train("a and b", convention="gurney", rate=0.25, weights=[0, 0.4], threshold=0.3)
    lines = {line.get_label(): line.get_xydata() for line in mp.plot(run, "boundary").axes[0].lines}
    assert lines["epoch 4"] @ [0.5, 0.15] == pytest.approx([0.55, 0.55])
    assert lines["start"] @ [0, 0.4] == pytest.approx([0.3, 0.3])
    pattern, shadow = next(xy for label, xy in lines.items() if label.startswith("projection"))
    assert (pattern - shadow) @ [0.5, 0.15] == pytest.approx(0)
    assert shadow @ [0.15, -0.5] == pytest.approx(0)


def test_an_mlps_surface_shows_the_path_of_the_named_weights():
    def train(epochs):
        return mp.train(LINE, "mlp", hidden=2, rate=0.1, scale=True, max_epochs=epochs)

    path = mp.plot(train(3), "surface", weights=("w1_2_1", "b2_1")).axes[0].lines[0].get_xydata()
    ends = [[run.weights[0][1, 0], run.bias[1][0]] for run in map(train, (1, 2, 3))]
    assert path[1:] == pytest.approx(np.array(ends))
    with pytest.raises(mp.Error, match="names from w1_1_1 to b2_1, not"):
        mp.plot(train(1), "surface", weights=("w1", "w2"))


def test_a_misspelt_plot_option_is_named():
    with pytest.raises(mp.Error, match="boundary has no option 'patern'; it has pattern, earlier"):
        mp.plot(mp.train("a and b"), patern=1)


def test_plots_go_on_the_users_axes_and_leave_the_rest_alone():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    left.set_title("$x^2$")
    run = mp.train(LINE, "mlp", test=0.25)
    assert mp.plot(run, "error", right) is figure and left.title.get_parse_math()
    assert [line.get_ydata().tolist() for line in right.lines] == [
        c.tolist() for c in run.curves.values()
    ]


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        (mp.TruthTable(["$a", r"$\b$"], ["y"], [[0], [1], [1], [0]]), {"rule": "adaline"}),
        ("a and b", {"rule": "adaline", "rate": 1e40}),
        ("not a", {"rule": "delta-sigmoid", "bias": None, "max_epochs": 3}),
        ("s = a ^ b; c = a & b", {"rule": "mlp"}),
        (LINE, {"rule": "mlp", "rate": 1e9}),
        (LINE, {"rule": "backprop-step"}),
        ("1", {"rule": "mlp"}),
        (LINE, {"rule": "adaline", "test": 0.25}),
        (([[1, -1]], None), {"rule": "hamming", "probe": [1, 1]}),
    ],
)
@pytest.mark.filterwarnings("error")
def test_every_plot_that_a_run_offers_renders(source, settings):
    run = mp.train(source, **settings)
    for kind in plot_kinds(run):
        assert b"<svg" in figure_bytes(mp.plot(run, kind), ".svg")
