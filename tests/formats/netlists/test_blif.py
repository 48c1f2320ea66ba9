import pytest

import mpcompile as mp
from tests.formats.tools import columns, read

NAND = ".model nand\n.inputs p q\n.outputs r\n.names p q r\n11 0\n.end\n"
TICKS = [[0, 1], [0, 0], [0, 1], [0, 0]]


def model(body, rest=""):
    return f".model top\n.inputs a b\n.outputs y\n{body}\n.end\n{rest}"


def test_instances_nest_and_keep_their_own_wires():
    conjunction = ".model and\n.inputs a b\n.outputs y\n.subckt nand p=a q=b r=t\n"
    conjunction += ".subckt nand r=y p=t q=t\n.end\n"
    text = model(".subckt nand p=b q=b r=t\n.subckt and a=a b=t y=y", NAND + conjunction)
    assert columns(read(text, ".blif")) == {"y": "0010"}
    assert columns(read(text, ".blif", "and")) == {"y": "0001"}
    with pytest.raises(mp.Error, match="no model 'or'; the models are top, nand, and"):
        read(text, ".blif", "or")


def test_an_instance_may_feed_itself_where_that_makes_no_cycle():
    pair = ".model pair\n.inputs p q\n.outputs r s\n.names p r\n0 1\n.conn q s\n.end\n"
    assert columns(read(model(".subckt pair p=a r=t q=t s=y", pair), ".blif")) == {"y": "1100"}


def test_exdc_gives_dont_cares_and_has_wires_of_its_own():
    body = ".names a t\n1 1\n.conn t y\n.exdc\n.inputs a b\n.outputs y\n"
    body += ".names a b t\n01 1\n.names t y\n1 1"
    assert columns(read(model(body), ".blif")) == {"y": "0-11"}


@pytest.mark.parametrize(
    ("latch", "bits"),
    [("", "0101"), ("1", "1101"), ("2", "0101"), ("re a 1", "1101"), ("fe NIL", "0101")],
)
def test_a_latch_starts_at_its_initial_value(latch, bits):
    assert columns(read(model(f".latch b y {latch}"), ".blif"), TICKS) == {"y": bits}


def test_each_instance_has_its_own_latches_on_the_one_clock():
    delay = ".model delay\n.inputs d\n.clock c\n.outputs q\n.latch d q re c 1\n.end\n"
    body = ".clock clk\n.subckt delay c=clk d=b q=t\n.subckt delay c=clk d=t q=y"
    circuit = read(model(body, delay), ".blif")
    assert (circuit.inputs, columns(circuit, TICKS)) == (("a", "b"), {"y": "1110"})


def hierarchy(depth, copies):
    def level(i):
        chain = "".join(f".subckt m{i + 1} w0=w{k} w{copies}=w{k + 1}\n" for k in range(copies))
        body = chain if i < depth else f".names w0 w{copies}\n0 1\n"
        return f".model m{i}\n.inputs w0\n.outputs w{copies}\n{body}.end\n"

    return "".join(map(level, range(depth + 1)))


def test_a_deep_hierarchy_is_read_and_an_exploding_one_refused():
    assert columns(read(hierarchy(3000, 1), ".blif")) == {"w1": "10"}
    with pytest.raises(mp.LimitError, match="unfold to more than"):
        read(hierarchy(60, 2), ".blif")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (".names a b y\n11 1\n00 0", "line 6: the rows of one .names must all end alike"),
        (".names a b y\n1 1", "line 5: this row does not fit the .names on line 4"),
        (".names a b y\n11", "does not fit"),
        ("11 1", "expected a keyword"),
        (".gate nand2 A=a B=b O=y", "cannot read this '.gate' line"),
        (".subckt nor p=a q=b r=y", "there is no model 'nor'"),
        (".subckt nand p=a Q=b r=y", "'nand' has no port 'Q'"),
        (".subckt nand p=a r=y", "'q in nand #1' is used but never defined"),
        (".subckt nand p=a p=b r=y", "each port once"),
        (".subckt nand p=y q=b r=y", "cycle"),
        (".subckt nand p=a q=a r=b", "'b' is driven twice"),
        (".subckt top a=a b=b y=y", "a model contains itself"),
        (".latch b y ah a 0", "type 'ah' is not supported"),
        (".latch b y 7", "cannot read this latch"),
        (".latch b t re a 0\n.latch t y fe a 0", "line 5: this is a second clock or edge"),
        (".latch b t 0\n.latch b y re t 0", "the clock 't' is no input"),
        (".latch a y re a 0", "the clock 'a' is also read as data"),
        (".clock c\n.names c y\n0 1", "the clock 'c' is also read as data"),
        (".end\n.names y", "comes after .end"),
    ],
)
def test_a_wrong_model_is_refused_with_its_line(body, message):
    with pytest.raises(mp.Error, match=message):
        read(model(body, NAND), ".blif")


def test_a_file_cut_short_is_refused():
    for size in range(len(NAND) - 1):
        with pytest.raises(mp.Error):
            read(NAND[:size], ".blif")
