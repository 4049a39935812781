"""Selecting cards, the lobby's liveness, and a deal against bots."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import doudizhu_table as table
from tests.harness.browsers import (
    DESKTOP,
    PHONE,
    PHONE_SIDEWAYS,
    overflows_in_large_text,
    serious_violations,
)


@pytest.fixture
def pages(site, visit, new_player):
    """Three players, at the landlord's first lead."""
    players = [new_player() for _ in range(3)]
    seated = table.seated(site, visit, players, [DESKTOP, PHONE, PHONE_SIDEWAYS], {"counter": True})
    table.deal(seated)
    table.play_until(seated, "playing")
    return seated


def test_cards_are_selected_by_tap_drag_and_keyboard_and_an_update_keeps_them(pages):
    leader = table.next_to_act(pages)
    waiting = next(page for page in pages if page is not leader)
    cards = table.hand(waiting)
    table.tap_card(waiting, cards[0])
    expect(waiting.locator("#prompt")).to_have_text("Single")
    waiting.hover(f"#card-{cards[8]}", position=table.INDEX)
    waiting.mouse.down()
    waiting.hover(f"#card-{cards[10]}", position=table.INDEX)
    waiting.mouse.up()
    chosen = [cards[0], *cards[8:11]]
    assert table.selection(waiting) == chosen

    held = table.hand(leader)
    leader.locator("#hand").focus()
    for key in ("Home", "Space", "End", "Space"):
        leader.keyboard.press(key)
    expect(leader.locator("#prompt")).to_have_text("These cards don’t make a play.")
    for key in ("Escape", held[-1][0].lower(), "Enter"):
        leader.keyboard.press(key)

    expect(waiting.locator("#stage playing-card")).to_have_count(1)
    expect(waiting.locator("#announcements")).to_contain_text("Single")
    assert table.selection(waiting) == chosen
    unseen = waiting.locator("#counter strong").all_inner_texts()
    assert sum(map(int, unseen)) == 54 - 17 - 1
    for page in pages:
        height = page.evaluate("document.documentElement.scrollHeight")
        assert height == page.viewport_size["height"]
    assert serious_violations(waiting) == []

    waiting.set_viewport_size(PHONE["viewport"])
    expect(waiting.locator(".hand-row")).to_have_count(2)
    waiting.get_by_role("button", name="Large print").click()
    waiting.reload()
    expect(waiting.locator("#hand")).to_have_attribute("data-shows", "rank")
    assert not overflows_in_large_text(waiting)


def test_a_play_shows_at_once_and_is_sent_when_the_network_is_back(pages):
    leader = table.next_to_act(pages)
    sockets, is_down = [], [False]

    def route(socket):
        if is_down[0]:
            socket.close()
        else:
            sockets.append(socket)
            socket.connect_to_server()

    leader.route_web_socket("**/ws/rooms/**", route)
    leader.reload()
    table.wait_until(lambda: leader.evaluate("true") and sockets)
    is_down[0] = True
    sockets[0].close()
    expect(leader.get_by_text("Reconnecting…")).to_be_visible()
    leader.route("**/hints?*", lambda _never_answered: None)
    leader.click("[data-key=hint]")
    expect(leader.locator("[data-key=hint]")).to_have_attribute("aria-busy", "true")
    table.tap_card(leader, table.hand(leader)[-1])
    leader.click("[data-key=play]")
    assert len(table.hand(leader)) == 19
    is_down[0] = False
    assert table.next_to_act(pages) is not leader
    expect(leader.locator("#seat-bottom .player-count")).to_have_text("19")


def test_a_player_who_left_in_mid_deal_finds_the_way_back(pages):
    page = next(page for page in pages if page is not table.next_to_act(pages))
    address, cards = page.url, table.hand(page)
    page.get_by_role("button", name="Room", exact=True).click()
    page.get_by_role("button", name="Leave the room").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Leave the room").click()
    page.wait_for_url("**/lobby/")
    page.goto(address)
    page.get_by_role("button", name="Take back control").click()
    expect(page.locator("#hand")).to_be_visible()
    assert table.hand(page) == cards


def test_a_double_tap_acts_once_and_a_rated_deal_shows_its_change(site, visit, new_player):
    players = [new_player() for _ in range(3)]
    pages = table.seated(site, visit, players, [PHONE] * 3, {"hints": False})
    expect(pages[0].get_by_text("Deals at this table are rated.")).to_be_visible()
    table.tap_twice(pages[0], "#ready")
    expect(pages[1].locator("#seat-left .player-status")).to_have_text("Ready")
    expect(pages[0].locator("#ready")).to_have_text("Not ready")
    pages[0].click("#ready")  # A Ready that was withdrawn must not spoil the check.
    expect(pages[0].locator("#ready")).to_have_text("Ready")
    table.deal(pages)

    landlord = table.play_until(pages, "playing")
    expect(landlord.locator("#stake-notes")).to_have_text("Rated")
    for page in pages:
        if page is not landlord:  # By the keyboard, which has no pause between presses.
            page.evaluate("""setInterval(() => document.body.dispatchEvent(
              new KeyboardEvent("keydown", { key: "p", bubbles: true })), 30)""")
    ranks = "".join(card[0] for card in table.hand(landlord))
    for rank in dict.fromkeys(ranks):
        expect(landlord.locator("[data-key=play]")).to_be_visible()
        landlord.keyboard.type(rank.replace("T", "0") * ranks.count(rank))
        if rank != ranks[-1]:
            landlord.keyboard.press("Enter")
    table.tap_twice(landlord, "[data-key=play]")

    expect(landlord.locator("#between-title")).to_have_text("You win!")
    expect(landlord.locator(".scores [aria-current]")).to_contain_text(
        re.compile(r"Rating 15\d\d \(\+\d+\)")
    )
    expect(landlord.locator("#ready")).to_have_text("Play again")
    for page in pages:
        expect(page.locator(".verdict")).to_have_attribute("data-verdict", "fair")


def test_the_lobby_shows_a_public_room_as_it_opens_and_leaving_is_told_at_once(
    site, visit, new_player
):
    first, second = new_player(), new_player()
    watcher, host = visit(site, first), visit(site, second)
    watcher.goto("/lobby/")
    host.goto("/lobby/doudizhu/new/")
    host.get_by_text("All options").click()
    host.get_by_label("List it on the home page").check()
    host.get_by_role("button", name="Open the room").click()
    watcher.get_by_role("listitem").filter(has_text=second.name).get_by_text("Sit down").click()
    expect(host.get_by_text("Waiting for 1 more player")).to_be_visible()

    host.get_by_role("button", name="Room", exact=True).click()
    host.get_by_role("button", name="Change the options").click()
    host.get_by_text("Family", exact=True).click()
    host.get_by_role("button", name="Save").click()
    expect(watcher.locator("#between")).to_contain_text("No clock")

    host.get_by_role("button", name="Room", exact=True).click()
    host.get_by_role("button", name="Leave the room").click()
    expect(watcher.get_by_text(f"{second.name} left.")).to_be_visible()
    expect(watcher.get_by_text("Add a bot:")).to_be_visible()


def test_a_guest_plays_two_bots_by_pressing_hint_and_may_keep_the_game(site, visit):
    page = visit(site, None, PHONE)
    page.goto("/lobby/")
    page.click("#play-now")
    expect(page.locator("#hand")).to_be_visible()
    expect(page.locator("#keep-games")).to_be_hidden()
    expect(page.locator(".place .player-name")).to_have_text(["Easy bot 2", "Easy bot 1"])
    table.play_until([page], "finished")
    expect(page.locator("#between").get_by_role("link", name="Keep my games")).to_be_visible()
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "fair")


def test_the_counter_shows_under_the_offer_of_the_tutorial(site, visit):
    page = visit(site, None, PHONE, locale="zh-CN")  # Its house rules have the counter.
    page.goto("/")
    page.click("#play-now")
    expect(page.locator("#counter")).to_be_visible()
    expect(page.locator("#tutorial-offer")).to_be_visible()
