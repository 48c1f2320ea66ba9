import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from vcd.reader import TokenKind, tokenize

import mpcompile as mp
from mpcompile.model.wiring import Neuron, wire
from mpcompile.views.trace import write_trace
from mpcompile.views.traces import vcd
from mpcompile.views.traces.raster import plot_raster
from mpcompile.views.traces.time_table import time_table
from tests.reference import step_network
from tests.strategies import networks

ODD_NAMES = ["</script>", "=1+1", 'a"b', "module", "22", "a:b", "温度", "$end", "a b", "a_b", "$a$"]


def random_bits(*shape):
    return np.random.default_rng(0).integers(0, 2, shape, np.uint8)


def text(trace, suffix, **options):
    return "".join(write_trace(trace, suffix, **options))


def read_vcd(content):
    """Return each signal's value at each step, by (scope, name)."""
    names, now, rows = {}, {}, []
    for token in tokenize(io.BytesIO(content.encode())):
        if token.kind is TokenKind.SCOPE:
            scope = token.scope.ident
        elif token.kind is TokenKind.VAR:
            names[token.var.id_code] = scope, token.var.reference
        elif token.kind is TokenKind.CHANGE_TIME:
            rows += [dict(now)] * (token.time_change - len(rows))
        elif token.kind is TokenKind.CHANGE_SCALAR:
            now[token.scalar_change.id_code] = int(token.scalar_change.value)
    return {name: [row[code] for row in rows] for code, name in names.items()}


@pytest.fixture
def slow_and():
    both = Neuron("z", [("a", 1), ("b", 1)], 2)
    return wire(["a", "b"], [both, Neuron("y", [("z", 2)], 2)], {"y": "y"}, latency=2, period=2)


@pytest.fixture
def odd_trace():
    net = wire(ODD_NAMES, [Neuron("n", [("22", 1)], 1)], {"22": "n"})
    return mp.simulate(net, random_bits(5, len(ODD_NAMES)))


@settings(max_examples=25)
@given(networks(feedback=True))
def test_csv_and_vcd_hold_every_value_of_every_stream(net):
    stimulus = random_bits(2, 11, len(net.inputs))
    history = np.array([step_network(net, stream) for stream in stimulus])
    trace = mp.simulate(net, stimulus)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vcd, "STEPS_A_CHUNK", 4)
        dump = read_vcd(text(trace, ".vcd"))
    rows = list(csv.DictReader(io.StringIO(text(trace, ".csv"))))
    assert (rows[12]["stream"], rows[12]["step"]) == ("1", "1")
    for node, name in enumerate(net.names[1:], 1):
        assert [int(row[name]) for row in rows] == history[..., node].ravel().tolist()
        assert [dump[f"stream{i}", name] for i in (0, 1)] == history[..., node].tolist()


def test_only_a_pattern_that_was_held_for_its_period_is_marked(slow_and):
    trace = mp.simulate(slow_and, [[1, 1], [1, 1], [1, 1], [0, 1], [0, 1], [0, 1], [0, 0]])
    answers = [line.rpartition("|")[2].strip() for line in time_table(trace).splitlines()[1:]]
    assert {step: answer for step, answer in enumerate(answers) if answer} == {
        2: "to pattern 0: a=1 b=1 -> y=1",
        6: "to pattern 2: a=0 b=1 -> y=0",
    }


def test_a_trace_prints_as_its_time_table_cut_short(slow_and):
    lines = str(mp.simulate(slow_and, np.ones((10**5, 2)))).splitlines()
    assert lines[0].split() == ["step", "pattern", "|", "a", "b", "|", "z", "|", "y", "|", "answer"]
    assert lines[201:] == ["... of <Trace: 100,000 steps of y>"]


def test_many_hidden_neurons_are_shown_only_when_asked_for():
    chain = [Neuron(f"n{i}", [(f"n{i - 1}", 2)], 2) for i in range(1, 51)]
    trace = mp.simulate(wire(["n0"], chain, {"y": "n50"}), random_bits(3, 1))
    assert text(trace, ".csv").startswith("step,n0,y\n")
    assert text(trace, ".csv", neurons=["n7"]).startswith("step,n0,n7,y\n")
    assert text(trace, ".csv", neurons="all").splitlines()[0].count(",") == 51


def test_odd_names_stay_distinct_names(odd_trace):
    assert [name for _, name in read_vcd(text(odd_trace, ".vcd"))] == [
        *ODD_NAMES[:6],
        *(r"\u6e29\u5ea6", "$end", "a_b_", "a_b", "$a$", "22_"),
    ]
    header = next(csv.reader(io.StringIO(text(odd_trace, ".csv"))))
    assert header == ["step", "</script>", "'=1+1", *ODD_NAMES[2:], "22_"]
    picture = ElementTree.fromstring(write_trace(odd_trace, ".svg"))
    assert set(ODD_NAMES) <= set(picture.itertext())


def test_the_raster_has_a_spike_wherever_a_signal_fires(slow_and):
    stimulus = random_bits(9, 2)
    (ax,) = plot_raster(mp.simulate(slow_and, stimulus)).axes
    spikes = [
        tuple(xy) for line in ax.lines if line.get_marker() == "|" for xy in line.get_xydata()
    ]
    fired = np.argwhere(np.array(step_network(slow_and, stimulus))[:, 1:])
    assert sorted(spikes) == [tuple(place) for place in fired]


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".vcd", ".png"])
def test_a_trace_of_no_steps_can_be_saved(slow_and, suffix, tmp_path):
    mp.save(mp.simulate(slow_and, []), path := tmp_path / f"empty{suffix}")
    assert path.stat().st_size


@pytest.mark.parametrize(
    ("shape", "message"), [((2, 3, 2), r"trace\.stream\(0\)"), ((300_000, 2), "past the limit")]
)
def test_a_picture_says_what_it_cannot_show(slow_and, shape, message):
    with pytest.raises(mp.Error, match=message):
        plot_raster(mp.simulate(slow_and, random_bits(*shape)))
