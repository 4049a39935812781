"""Clubs for the tests."""

import pytest

from tests.doudizhu.clubs.friday import Friday


@pytest.fixture
def club(db, time_machine):
    """Mei's club, with Bo and 小林. It is noon on Monday 15 March 2027."""
    time_machine.move_to("2027-03-15T12:00:00Z", tick=False)
    return Friday(time_machine, "Mei", "Bo", "小林")
