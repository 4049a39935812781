"""What the lobby's scripts give every table: the bench, one action a press, and leaving."""

import pytest
from playwright.sync_api import expect

from tests.harness.browsers import PHONE, serious_violations


def double_tap(page, name, pause):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    point = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    expect(page.locator(".press-shield")).to_have_count(0)
    # Timed in the page, since a busy machine would stretch a pause between two real taps.
    page.evaluate(
        """async ([x, y, pause]) => {
          const tap = () => document.elementFromPoint(x, y).dispatchEvent(
            new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
          tap();
          await new Promise((resolve) => setTimeout(resolve, pause));
          tap();
        }""",
        [*point, pause],
    )


def test_a_fourth_waits_on_the_bench_and_comes_in(site, new_player, visit):
    players = [new_player() for _ in range(4)]
    code = site.api(players[0], "POST", "rooms", {"game": "matchsticks"}).json()["code"]
    for player in players[1:]:
        site.api(
            player, "POST", f"rooms/{code}/actions", {"id": "a", "type": "join", "bench": True}
        )
    host, fourth = (visit(site, player, PHONE) for player in players[::3])
    for page in (host, fourth):
        page.goto(f"/rooms/{code}/")
    expect(host.locator("#bench")).to_have_text(f"On the bench: {players[3].name}")
    expect(fourth.locator("#bench")).to_have_text("You are on the bench, and next in.")

    host.get_by_role("button", name="Ready").click()
    for player in players[1:3]:
        site.api(player, "POST", f"rooms/{code}/actions", {"id": "b", "type": "ready"})
    host.get_by_role("button", name="Take 3").click()
    expect(fourth.locator("#matches")).to_have_text("7 left")
    for turn, player in enumerate(players[1:3], 2):
        take = {"id": "c", "type": "take", "turn": turn, "count": 3}
        site.api(player, "POST", f"rooms/{code}/actions", take)
    expect(host.locator("#matches")).to_have_text("1 left")
    host.get_by_role("button", name="Take 1").click()

    expect(fourth.get_by_role("button", name="Ready")).to_be_visible()
    host.locator("#bench").click()
    expect(host.locator("#room-sheet tr[aria-current]")).to_contain_text("+2")
    assert serious_violations(host) == []
    host.locator("select.room-swap").select_option(label=players[1].name)
    expect(fourth.locator("#bench")).to_have_text(f"On the bench: {players[1].name}")


@pytest.mark.parametrize("pause", [120, 300])
def test_a_double_tap_on_ready_leaves_you_ready(site, new_player, visit, pause):
    player = new_player()
    code = site.api(player, "POST", "rooms", {"game": "matchsticks"}).json()["code"]
    page = visit(site, player, PHONE)
    page.goto(f"/rooms/{code}/")
    expect(page.locator("#ready")).to_be_visible()
    double_tap(page, "Ready", pause)
    page.get_by_role("button", name="Easy").click()
    page.get_by_role("button", name="Strong").click()
    expect(page.locator("#matches")).to_have_text("10 left")


def test_leaving_a_game_asks_first_and_the_last_to_go_lands_in_the_lobby(site, visit):
    page = visit(site, None, PHONE)
    page.goto("/")
    page.get_by_role("button", name="Matchsticks").click()
    expect(page.locator("#matches")).to_have_text("10 left")
    page.get_by_role("button", name="Room").click()
    for answer in ("Cancel", "Leave the room"):
        page.locator("#leave-form button").click()
        page.get_by_role("alertdialog").get_by_role("button", name=answer).click()
    expect(page).to_have_url("/lobby/")


def test_quick_play_offers_bots_after_15_seconds_alone(site, new_player, visit):
    page = visit(site, new_player(), PHONE)
    page.clock.install()
    page.goto("/lobby/matchsticks/new/")
    page.get_by_role("button", name="Play with anyone").click()
    expect(page.locator("#waiting-for")).to_have_text("Looking for players…")
    expect(page.locator("#play-bots")).to_be_hidden()
    page.clock.fast_forward(15_000)
    page.get_by_role("button", name="Play with bots").click()
    expect(page.locator("#matches")).to_have_text("10 left")
