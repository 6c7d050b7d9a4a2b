"""The scores, and the paper's own figures."""

import pytest

from icare.timeline.scoring import EDIT_COSTS, boundary_f1, edit_distance, pk

CONTENTS = [43, 45, 49, 55, 57, 58, 61, 63, 69, 80, 84, 91, 94, 99]


def test_table_2():
    found = [43, 45, 58, 60, 64, 66, 68, 75, 76, 77, 80, 83, 91, 95, 96]
    assert [edit_distance(CONTENTS, found, *costs) for costs in EDIT_COSTS] == [14, 22, 28, 40]


def test_pk_and_f1_worked_on_paper():
    # Pairs 2 apart: (2, 4) and (3, 5) truly straddle; (3, 5) and (4, 6) are said to.
    assert pk([4], [5], 8) == pytest.approx(2 / 6)
    assert boundary_f1([4, 5, 20], [5, 22]) == pytest.approx(2 / 5)
    assert (pk([], [], 1), boundary_f1([], [])) == (0, 1)
