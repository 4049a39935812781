"""The home page on a phone."""

from playwright.sync_api import expect

from tests.harness.browsers import PHONE

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}

BEFRIEND = """
from accounts import friends
from accounts.models import User
one, other = User.objects.filter(pk__in={ids})
friends.ask(one, other)
friends.ask(other, one)
"""


def test_a_first_visit_is_dealt_in_25_requests_of_the_tap(site, visit):
    page = visit(site, device=TALL_PHONE)
    page.goto("/")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.tap("#play-now")
    expect(page.locator("#hand playing-card")).to_have_count(17)
    assert 2 < len(asked) <= 25, asked  # Those that the cache answers count too.


def test_a_busy_players_page_fits_the_first_screen_and_one_tap_invites(site, visit, new_player):
    mei, bo = new_player(), new_player()
    site.python(BEFRIEND.format(ids=[mei.id, bo.id]))
    for game in ("doudizhu", "blackjack", "tictactoe", "battleship"):
        site.api(mei, "POST", "rooms", {"game": game}).raise_for_status()
    page, friend = (visit(site, player, device=TALL_PHONE) for player in (mei, bo))
    with friend.expect_response("**/lobby/rooms/"):  # Its socket has connected.
        friend.goto("/")
    page.goto("/")

    invite = page.get_by_role("button", name=f"Invite {bo.name}")
    parts = ["#play-now", ".home-more", ".home-daily >> nth=-1", "[name=code]"]
    for part in (invite, *map(page.locator, parts)):
        expect(part).to_be_in_viewport(ratio=1)

    page.get_by_label("Variant").select_option("wild")
    page.get_by_label("Opponents").select_option("rated")
    expect(page.get_by_label("Variant")).to_have_value("classic")
    page.get_by_label("Opponents").select_option("easy")
    expect(page.get_by_label("Variant")).to_have_value("wild")

    invite.tap()
    page.wait_for_url("**/rooms/**")
    friend.reload()
    invitation = friend.locator(".home-waiting", has_text=f"{mei.name} invites you")
    expect(invitation).to_contain_text("Wild cards")
    invitation.tap()
    friend.wait_for_url(page.url)
