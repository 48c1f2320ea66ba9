import pytest

import mpcompile as mp


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("n.v", {"clock": True}, "no option 'clock'; its options: clocked"),
        ("n.v", {"clocked": "no"}, "clocked must be True or False, not 'no'"),
        ("n.json", {"clocked": True}, "no option 'clocked'; its options: none"),
        ("n.svg", {"suffix": ".png"}, "no option 'suffix'"),
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_written(tmp_path, name, options, message):
    with pytest.raises(mp.Error, match=message):
        mp.save("a and b", tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_neurons_of_a_trace_are_given_by_name(tmp_path):
    with pytest.raises(mp.Error, match="neurons must be a list of names"):
        mp.save(mp.simulate("a and b", [[1, 1]]), tmp_path / "t.csv", neurons=3)


def test_swapped_arguments_are_pointed_out():
    with pytest.raises(mp.Error, match="the item and then a file name, not a Network"):
        mp.save("n.json", mp.compile("a and b"))
