import pytest

from mpcompile.views.figures import figure_bytes, new_figure

NAMES = ["$\\nonsense{$", "温度", "$a$"]


def drawn(suffix):
    figure = new_figure(4, 3)
    axes = figure.subplots()
    axes.semilogx([1, 10, 1000], [0, 1, 2], label=NAMES[0])
    axes.set_yticks(range(3), NAMES)
    axes.legend()
    return figure_bytes(figure, suffix)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("suffix", "start"), [(".png", b"\x89PNG"), (".pdf", b"%PDF")])
def test_the_same_figure_gives_the_same_bytes(suffix, start):
    first = drawn(suffix)
    assert first.startswith(start)
    assert first == drawn(suffix)


def test_names_stay_text_while_a_log_scale_keeps_its_powers():
    svg = drawn(".svg").decode()
    assert all(f">{name}</text>" in svg for name in NAMES)
    assert "mathdefault{10^{1}}$</text>" not in svg
    assert svg == drawn(".svg").decode()
