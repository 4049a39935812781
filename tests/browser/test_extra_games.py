"""The slot machine, tic-tac-toe and Battleship in Chromium, against Daphne."""

import re

from playwright.sync_api import expect

from tests.blackjack.seats import Seat, accepted
from tests.harness.browsers import DESKTOP, PHONE, overflows_in_large_text, serious_violations
from tests.harness.waiting import wait_until


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def square(page, sea, name):
    return page.locator(f'#{sea}-sea [data-square="{name}"]')


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def start_duel(visit, site, players, game, **options):
    """Gives a desktop and a phone in a game that has begun, and their players' seats."""
    seats = [Seat.on_site(site, player) for player in players]
    room = accepted(seats[0].send("POST", "rooms", {"game": game, "options": options}))
    pages = []
    for seat, player, device in zip(seats, players, (DESKTOP, PHONE), strict=True):
        seat.join(room["code"])
        pages.append(visit(site, player, device, reduced_motion="reduce"))
        pages[-1].goto(f"/rooms/{seat.code}/")
        button(pages[-1], "Ready").click()
    for page in pages:
        expect(page.locator("#between")).to_be_hidden()
    return pages, seats


def test_a_stranger_spins_and_a_lost_answer_costs_no_second_bet(visit, site):
    page = visit(site, None, PHONE, reduced_motion="reduce")
    page.goto("/slots/")
    button(page, "Play the slot machine").tap()
    page.get_by_role("textbox", name="Bet").fill("101")
    button(page, "Spin").tap()
    expect(page.locator("#outcome")).to_contain_text("from 1 to 100")

    answers = []

    def lose_answer(route):
        answers.append(route.fetch().json())
        route.abort()

    page.route("**/slots/spin", lose_answer, times=3)
    page.get_by_role("textbox", name="Bet").fill(" ２５")
    button(page, "Spin for 25").tap()
    expect(page.locator("#toasts")).to_contain_text("Reconnecting")
    expect(page.locator("#spins")).to_have_text("1")
    expect(page.locator("#chips")).to_have_text(f"{975 + answers[0]['win']:,}")
    line = page.locator(".slot-reel svg:nth-child(2) use").all()
    assert [use.get_attribute("href").split("#")[1] for use in line] == answers[0]["symbols"]
    assert serious_violations(page) == []
    assert not overflows_in_large_text(page)
    page.context.clear_cookies(name=re.compile("session"))
    button(page, "Spin for 25").tap()
    expect(page.locator("#outcome")).to_contain_text("You have been logged out.")
    page.goto("/slots/rules/")
    assert not overflows_in_large_text(page)


def test_tic_tac_toe_with_three_pieces_by_key_and_by_tap(visit, site, new_player):
    players = new_player(), new_player()
    pages, seats = start_duel(visit, site, players, "tictactoe", three_pieces=True)
    first = seats[0].game["to_act"]
    for turn, squares in enumerate([[0], [1], [2], [4], [3], [5], [2, 6]]):
        page = pages[(first + turn) % 2]
        for each in squares:
            cell = page.locator("#board button").nth(each)
            expect(cell).to_have_attribute("aria-disabled", "false")
            press(page, str(each + 1)) if page is pages[0] else cell.tap()
    winner, loser = pages[first], pages[1 - first]
    expect(winner.locator("#prompt")).to_have_text("You win!")
    expect(loser.locator("#prompt")).to_have_text(f"{players[first].name} wins.")
    expect(loser.locator("#board .winning")).to_have_count(3)
    assert serious_violations(pages[1]) == []

    for page in pages:
        button(page, "Play again").click()
    expect(loser.locator("#prompt")).to_have_text("Your turn. You are X.")
    expect(loser.locator("#score")).to_have_text("0 : 1")
    winner.goto(f"/players/{players[first].id}/")
    expect(winner.get_by_role("row", name="Tic-tac-toe").locator("td")).to_have_text(list("100"))


def test_the_score_starts_again_with_a_bot_of_another_level(visit, site, new_player):
    player = new_player()
    seat = Seat.on_site(site, player)
    seat.join(accepted(seat.send("POST", "rooms", {"game": "tictactoe"}))["code"])
    accepted(seat.act("add_bot", level="strong"))
    page = visit(site, player, PHONE)
    page.goto(f"/rooms/{seat.code}/")
    expect(page.locator("#chat-button")).to_be_hidden()
    expect(page.locator("#invite-button")).to_be_hidden()

    def has_lost():
        """It takes the first free square, which the strong bot soon punishes."""
        now = seat.snapshot
        if not now["in_play"] and not (now["sheet"] and now["sheet"][1]["total"]):
            seat.act("ready")
        elif now["game"]["actions"]:
            seat.act("place", turn=now["game"]["turn"], square=now["game"]["board"].index("."))
        return bool(now["sheet"] and now["sheet"][1]["total"])

    wait_until(has_lost, what="the bot to win")
    expect(page.locator("#score")).to_have_text("0 : 1")
    page.locator("#bot-level").get_by_text("Easy").tap()
    expect(page.locator("#far-player")).to_contain_text("Easy bot")
    expect(page.locator("#score")).to_have_text("0 : 0")


def test_battleship_is_placed_and_fought_across_a_crash(visit, start_site):
    site = start_site()
    (desktop, phone), seats = start_duel(visit, site, site.players("mei", "bo"), "battleship")

    # The carrier is dragged to the corner, and turned by key.
    carrier = desktop.locator('#near-sea [aria-label*="Carrier"]')
    carrier.first.drag_to(square(desktop, "near", "A1"))
    prompt = desktop.locator("#prompt")
    expect(square(desktop, "near", "A1")).to_have_accessible_name(re.compile("Carrier"))
    before = carrier.last.get_attribute("data-square")
    press(desktop, "r")
    assert {before, carrier.last.get_attribute("data-square")} == {"A5", "E1"}
    button(desktop, "Random fleet").click()
    expect(prompt).to_have_text("Drag or tap a ship to move it.")
    destroyer = phone.locator('#near-sea [aria-label*="Destroyer"]')
    destroyer.first.tap()
    expect(phone.locator("#prompt")).to_contain_text("Destroyer, ")
    shown = [each.get_attribute("data-square") for each in destroyer.all()]
    phone.reload()
    expect(square(phone, "near", shown[0])).to_have_accessible_name(re.compile("Destroyer"))
    accepted(seats[0].act("pause"))
    expect(button(phone, "Start the battle")).to_be_disabled()
    button(phone, "Room").tap()
    phone.locator("#room-resume").tap()
    for page in (desktop, phone):
        button(page, "Start the battle").click()
    expect(phone.locator("#fire")).to_be_visible()
    fleet = seats[1].game["fleets"][1]
    assert fleet["destroyer"] == shown
    assert phone.locator("#far-sea").bounding_box()["width"] > 0.95 * PHONE["viewport"]["width"]

    def finger_shoots(target):
        expect(phone.locator("#prompt")).to_contain_text("Your turn")
        for slip in ("J10", "J10", target):
            square(phone, "far", slip).tap()
        button(phone, f"Fire at {target}").tap()
        expect(square(phone, "far", target)).to_have_accessible_name(re.compile("last shot"))

    def key_shoots(target):
        expect(prompt).to_contain_text("Your turn")
        square(desktop, "far", target).press("Enter")
        expect(square(phone, "near", target)).to_have_accessible_name(re.compile("last shot"))

    def program_shoots(seat, target):
        accepted(seats[seat].act("shoot", turn=seats[seat].game["turn"], square=target))

    targets = [each for ship in fleet.values() for each in ship]
    spare = [f"{row}{column}" for row in "AB" for column in range(1, 11)]
    if seats[0].game["to_act"] == 1:
        program_shoots(1, spare.pop())
    key_shoots(targets.pop())
    site.kill()
    expect(phone.locator("#connection")).to_be_visible()
    site.start()
    expect(phone.locator("#connection")).to_be_hidden()
    finger_shoots(spare.pop())
    key_shoots(targets.pop())
    expect(desktop.locator("#far-report p")).to_contain_text("Destroyer sunk!")
    expect(desktop.locator("#far-player")).to_contain_text("4 ships left")
    expect(desktop.locator("#far-sea .sea-ships svg")).to_have_count(1)
    assert serious_violations(phone) == []

    while targets:
        program_shoots(1, spare.pop())
        program_shoots(0, targets.pop())
    expect(prompt).to_have_text("You win!")
    expect(phone.locator("#far-sea .sea-ships svg")).to_have_count(5)
