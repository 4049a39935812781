"""What holds for the whole site: access, small screens, weight, and old browsers."""

import pytest
from playwright.sync_api import expect

from tests.harness.browsers import overflows_in_large_text, serious_violations

GAMES = ["doudizhu", "blackjack", "solitaire"]
FOR_VISITORS = [
    "/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/no-such-page/",
    "/doudizhu/puzzles/",
    *(f"/{game}/{page}/" for game in GAMES for page in ("rules", "leaderboard")),
]
FOR_PLAYERS = [
    "/lobby/",
    "/lobby/doudizhu/new/",
    "/lobby/blackjack/new/",
    "/solitaire/",
    "/solitaire/history/",
    "/friends/",
    "/players/{}/",
    "/doudizhu/players/{}/",
    "/blackjack/players/{}/",
    "/accounts/email/",
    "/accounts/2fa/",
    "/accounts/password/set/",
]


def faults_of(page, path):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light")
    page.goto(path)
    faults = serious_violations(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    faults += serious_violations(page, only="color-contrast")
    faults += ["it scrolls sideways"] if overflows_in_large_text(page) else []
    return [f"{path}: {fault}" for fault in faults]


@pytest.mark.parametrize("paths", [FOR_VISITORS, FOR_PLAYERS], ids=["visitor", "player"])
def test_pages_pass_axe_in_both_themes_and_fit_a_small_screen(site, visit, new_player, paths):
    player = new_player()
    page = visit(site, player if paths is FOR_PLAYERS else None, reduced_motion="reduce")
    assert [fault for path in paths for fault in faults_of(page, path.format(player.id))] == []


@pytest.mark.parametrize("button", ["Play", "Blackjack", "Poker Solitaire"])
def test_a_first_visit_to_a_table_is_under_150_kb_all_from_this_host(
    site, visit, new_player, button
):
    player = new_player()
    lobby = visit(site, player)
    lobby.goto("/lobby/")
    with lobby.expect_navigation():
        lobby.get_by_role("button", name=button, exact=True).click()
    address = lobby.url.partition("#")[0]
    lobby.close()

    page = visit(site, player, locale="zh-CN")
    page.goto(address, wait_until="networkidle")
    fetched = page.evaluate("""() => ["navigation", "resource"]
        .flatMap((type) => performance.getEntriesByType(type))
        .map((entry) => [entry.name, entry.transferSize])""")
    assert all(url.startswith(site.url) for url, _ in fetched)
    assert 30_000 < sum(size for _, size in fetched) < 150_000


def test_a_browser_that_is_too_old_is_told_so(site, visit):
    page = visit(site)
    page.goto("/")
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script("delete window.structuredClone")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_times_are_in_the_readers_zone(site, visit, new_player):
    player = new_player()
    site.python(
        "from accounts.models import User\n"
        f"User.objects.filter(pk={player.id}).update(date_joined='2026-03-31T20:00Z')"
    )
    page = visit(site, player, timezone_id="Asia/Shanghai")
    page.goto("/lobby/")
    page.goto(f"/players/{player.id}/")
    expect(page.get_by_text("Playing since")).to_contain_text("April")
