"""The page, in a real browser, against the plain simulator."""

import shutil
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright

import mpcompile as mp
from mpcompile.model.wiring import Neuron, wire
from tests.reference import every_pattern, network_answers, step_network
from tests.strategies import networks

CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
CELLS = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


def xor(inhibition=-1):
    neurons = [
        Neuron("z1", [("x1", 2), ("x2", inhibition)], 2),
        Neuron("z2", [("x2", 2), ("x1", -1)], 2),
        Neuron("y", [("z1", 2), ("z2", 2)], 2),
    ]
    return wire(["x1", "x2"], neurons, {"y": "y"})


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a network's page; fail afterwards if it had an error or asked for another file."""
    context, path, faults = browser.new_context(has_touch=True), tmp_path / "page.html", []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))

    def open_page(net, width=1280, height=720):
        mp.save(net, path)
        page.set_viewport_size({"width": width, "height": height})
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not faults


def rows(page, table, part="tbody"):
    return page.locator(f"#{table}-table {part} tr").evaluate_all(CELLS)


def lit(page):
    ids = page.locator(".node.firing").evaluate_all("nodes => nodes.map(node => node.id)")
    return sorted(int(name[1:]) for name in ids)


@settings(max_examples=8)
@given(
    net=networks(feedback=True), keys=st.lists(st.sampled_from("1234>>>>"), min_size=6, max_size=14)
)
def test_keys_step_the_network_as_python_does(visit, net, keys):
    page, stimulus = visit(net), [[0] * len(net.inputs)]
    for key in keys:
        page.keyboard.press("ArrowRight" if key == ">" else key)
        if key == ">":
            stimulus.append(list(stimulus[-1]))
        elif int(key) <= len(net.inputs):
            stimulus[-1][int(key) - 1] ^= 1
    history = step_network(net, stimulus)
    nodes = [net.names.index(name) for name in rows(page, "time", "thead")[0][1:-1]]
    assert sorted(nodes) == list(range(1, net.node_count))
    shown = [list(map(int, row[1:-1])) for row in rows(page, "time")]
    assert shown == [[values[node] for node in nodes] for values in history]
    assert lit(page) == [node for node, bit in enumerate(history[-1]) if bit and node]

    truth = [list(map(int, row[net.has_memory : -1])) for row in rows(page, "truth")]
    patterns = [row[: len(net.inputs)] for row in truth]
    assert [row[len(net.inputs) :] for row in truth] == network_answers(net, patterns)


def test_clicks_send_the_firing_across_and_mark_the_answer(visit):
    page = visit(xor())
    page.locator("#picture .input", has_text="x1").click()
    assert page.locator(".neuron .reading").all_text_contents() == ["2 ≥ 2", "-1 < 2", "0 < 2"]
    page.get_by_role("button", name="Step").click()
    assert lit(page) == [1, 3]
    page.get_by_role("button", name="Step").click()
    assert rows(page, "time")[-1] == ["2", "1", "0", "1", "0", "1", "1 0 from step 0"]
    page.get_by_role("button", name="Back").click()
    expect(page.locator("#clock")).to_have_text("Step 1: y = 0")


def test_play_runs_until_paused(visit):
    page = visit(xor())
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(3500)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(3500)
    assert [row[0] for row in rows(page, "time")] == ["0", "1", "2", "3", "4"]


def test_an_edit_shows_at_once_which_rows_break(visit):
    page = visit(xor())
    page.locator("#c1 text").click()
    page.keyboard.type("0")
    before, after = (network_answers(net, every_pattern(2)) for net in (xor(), xor(inhibition=0)))
    notes = [row[-1] for row in rows(page, "truth")]
    assert [note != "✓" for note in notes] == [a != b for a, b in zip(before, after, strict=True)]
    expect(page.locator("#verdict")).to_have_text("1 of 4 rows breaks.")
    page.keyboard.type("x")
    expect(page.get_by_role("alert")).to_contain_text("The weight from x2 stays 0")
    page.get_by_role("button", name="Undo all edits").click()
    expect(page.get_by_label("weight from x2", exact=True)).to_have_value("-1")
    assert page.locator("tr.broken").count() == 0


@pytest.mark.parametrize(
    ("a", "b", "just_past"),
    [("0.7", "0.1", "0.8000000000000000000001"), (10**30, 1, str(10**30 + 2))],
)
def test_sums_are_exact(visit, a, b, just_past):
    a, b = Fraction(a), Fraction(b)
    page = visit(wire(["a", "b"], [Neuron("y", [("a", a), ("b", b)], a + b)], {"y": "y"}))
    assert [row[2] for row in rows(page, "truth")] == ["0", "0", "0", "1"]
    page.get_by_label("threshold", exact=True).fill(just_past)
    assert [row[2] for row in rows(page, "truth")] == ["0", "0", "0", "0"]


def test_tab_alone_reaches_the_inputs_the_weights_and_the_rows(visit):
    page = visit(xor())
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert lit(page) == [2]
    for _ in range(14):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#verdict")).to_have_text("2 of 4 rows break.")
    for key in [*["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    assert lit(page) == [1, 2]


def test_a_phone_needs_no_sideways_scrolling_and_a_projector_none_at_all(visit):
    page = visit(xor(), 360, 640)
    page.get_by_role("button", name="x2 = 0").tap()
    assert lit(page) == [2]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#step").bounding_box()["height"] >= 44
    page = visit(xor(), 1024, 768)
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1024, 768]


def test_any_name_stays_text(visit):
    names = ["</script>", "<!--<script>", "<b>x</b>", "$style", "&amp;", 'a"b', "__proto__", "温度"]
    net = wire(names, [Neuron("</svg>", [(name, 1) for name in names], 8)], {"22": "</svg>"})
    page = visit(net)
    assert rows(page, "time", "thead") == [["t", *names, "22", "answers"]]
    assert page.title().startswith("</script>, <!--<script>, <b>x</b>, $style")
    assert page.locator("b").count() == 0


def test_a_wait_that_would_freeze_the_browser_is_refused(tmp_path):
    with pytest.raises(mp.LimitError, match="cannot wait 1,000,000 steps"):
        mp.save(xor().replace(period=1_000_000), tmp_path / "page.html")
