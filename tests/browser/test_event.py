"""A whole evening: seven phones and a television, a latecomer, a leaver and a killed server."""

import json

from playwright.sync_api import expect

from tests.browser.doudizhu_table import hand
from tests.harness.browsers import PHONE, overflows_in_large_text, serious_violations

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
NAMES = ["Mei", "Bo", "小林", "Kai", "Zoë", "Ann", "Late"]


def press(page, name, *, and_agree=False):
    page.get_by_role("button", name=name, exact=True).click()
    if and_agree:
        page.get_by_role("alertdialog").get_by_role("button", name=name).click()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def sit_down(pages):
    """Each phone has gone to its table by itself. Returns the hands that are then dealt."""
    for page in pages:
        # On a slow machine, a table's 30 s can pass before the last phone has been pressed.
        expect(page.locator("#ready:visible, #hand playing-card:visible").first).to_be_visible()
        page.locator("#ready").evaluate("button => button.hidden || button.click()")
    for page in pages:
        expect(page.locator("#hand playing-card").nth(16)).to_be_visible()
    return [hand(page) for page in pages]


def test_an_evening_of_seven_phones_and_a_television(start_site, visit):
    site = start_site(CARDSITE_BOT_PAUSE_MS="0")
    phones = [visit(site, None, PHONE, reduced_motion="reduce") for _ in NAMES]
    organiser, leaver, *others, latecomer = phones
    television = visit(site, None, TELEVISION)

    organiser.goto("/lobby/doudizhu/new/")
    organiser.get_by_role("link", name="Open an event").click()
    organiser.get_by_label("Your name").fill("Mei")
    organiser.get_by_label("Rounds").select_option("2")
    organiser.get_by_label("Deals a round").select_option("1")
    organiser.get_by_label("Duplicate").check()
    press(organiser, "Open the event")
    expect(organiser.get_by_role("button", name="Start")).to_be_disabled()
    link = organiser.url
    television.goto(f"{link}tv/")
    for page, name in zip(phones[1:6], NAMES[1:6], strict=True):
        join(page, link, name)
    for page in (organiser, television):
        expect(page.get_by_text("6 players are in")).to_be_visible()
    press(organiser, "Start")

    hands = sit_down(phones[:6])
    assert [hands.count(each) for each in hands] == [2] * 6
    expect(television.locator(".tv-tables li")).to_have_count(2)
    join(latecomer, link, "Late")
    expect(latecomer.get_by_text("When the next round starts")).to_be_visible()

    site.kill()
    for page in (television, leaver):
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
    site.start()
    for page in (television, *phones):
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    assert [hand(page) for page in phones[:6]] == hands

    for name in ("Room", "Leave the room", "Leave the event"):
        press(leaver, name)
    expect(leaver.get_by_text("You have left.")).to_be_visible()
    for page in (organiser, *others):
        page.click("#auto")
    expect(organiser.get_by_text("Other tables play these cards too")).to_be_visible(timeout=60_000)
    organiser.context.set_offline(True)
    with organiser.expect_event("requestfailed"):
        press(organiser, "Continue")
    organiser.context.set_offline(False)
    organiser.wait_for_url(link)
    expect(television.get_by_text("Round 2 starts in")).to_be_visible(timeout=60_000)
    press(organiser, "Start it now")

    sit_down([organiser, *others, latecomer])
    assert leaver.url == link
    assert television.locator("playing-card").count() == 0
    organiser.get_by_role("link", name="Back").click()
    for number in (1, 2):
        organiser.get_by_text("End a stuck table").click()
        press(organiser, f"End table {number}", and_agree=True)
        expect(organiser.get_by_role("button", name=f"End table {number}")).to_have_count(0)

    expect(television.get_by_text("First place")).to_be_visible()
    for page in phones:
        expect(page.get_by_text("Final standings")).to_be_visible()
    ranked = leaver.locator("#standings tbody bdi").all_inner_texts()
    assert television.locator(".tv-name").all_inner_texts() == ranked
    deals = leaver.locator("#standings td:last-child").all_inner_texts()
    assert dict(zip(ranked, deals, strict=True)) == dict(zip(NAMES, "2122221", strict=True))
    assert serious_violations(leaver) == []
    assert not overflows_in_large_text(leaver)
    latecomer.get_by_role("link", name="Round 1, deal 1").click()
    expect(latecomer.get_by_role("link", name="Replay")).to_have_count(2)
    assert not overflows_in_large_text(latecomer)


def test_a_summons_cut_short_by_another_page_is_obeyed_there_and_only_once(site, visit, new_player):
    """As when the last check-in starts the round before its own answer has come."""
    page = visit(site, new_player(), PHONE)
    summons = json.dumps({"type": "event", "name": "summons", "url": "/doudizhu/leaderboard/"})
    page.route_web_socket("**/*", lambda socket: socket.send(summons))
    page.route("**/healthz", lambda _unanswered: None, times=1)
    with page.expect_request("**/healthz"):
        page.goto("/")
    page.goto("/doudizhu/puzzles/", wait_until="commit")
    page.wait_for_url("**/leaderboard/")

    page.goto("/")
    page.wait_for_timeout(1000)
    assert page.evaluate("location.pathname") == "/"
