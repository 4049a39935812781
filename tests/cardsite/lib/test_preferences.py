"""The server sets the preferences' cookies, so that Safari keeps them."""

import re

import pytest

from cardsite.lib import preferences
from tests.harness.site import ROOT


def test_a_preference_is_set_for_a_year_where_scripts_can_read_it(client):
    cookies = client.post("/preferences/", {"print": "large", "zone": "Asia/Shanghai"}).cookies
    size, zone = cookies["cardsite_print"], cookies["cardsite_zone"]
    assert (size.value, zone.value) == ("large", "Asia%2FShanghai")
    assert (size["max-age"], size["httponly"]) == (365 * 24 * 3600, "")


@pytest.mark.parametrize("form", [{"sessionid": "x"}, {"theme": "a; b"}, {"theme": "x" * 65}])
def test_nothing_else_can_be_set(client, form):
    response = client.post("/preferences/", form)
    assert response.status_code == 422
    assert not response.cookies.keys() & {*form, *(f"cardsite_{name}" for name in form)}


def test_the_script_knows_the_same_preferences():
    script = (ROOT / "cardsite/static/cardsite/js/preferences.js").read_text()
    listed = re.search(r"@typedef \{([^}]*)\} Preference", script)[1]
    assert set(re.findall(r"\w+", listed)) == set(preferences.NAMES)
