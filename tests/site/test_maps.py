import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from asjp_portal.site.figures import maps

PACIFIC = np.array([[-18, 178], [-21, -175], [-14, -172], [np.nan, np.nan]])


def test_one_small_window_across_180_degrees():
    drawn = maps.group_map(PACIFIC, range(4), wide=True)
    west, _, east, _ = drawn.window.bounds
    assert east - west < 25
    assert [mark.x for mark in drawn.marks] == sorted(mark.x for mark in drawn.marks)
    assert drawn.unplaced == 1
    assert drawn.land.count("M") > 3


@given(st.lists(st.tuples(st.floats(-56, 76), st.floats(-180, 180)), min_size=1, max_size=11))
def test_every_neighbour_is_in_view_and_clear_of_the_others(places):
    drawn = maps.neighbour_map(np.array(places), range(len(places)))
    for position, mark in enumerate(drawn.marks):
        assert 0 <= mark.true_x <= drawn.window.width
        assert 0 <= mark.true_y <= drawn.window.height
        assert all(np.hypot(mark.x - other.x, mark.y - other.y) >= 20 for other in drawn.marks[:position])


def test_lists_on_one_spot_are_fanned_out():
    drawn = maps.group_map(np.zeros((30, 2)) + 5, range(30), wide=False)
    assert len({(mark.x, mark.y) for mark in drawn.marks}) == 30
