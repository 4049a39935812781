"""Blackjack in Chromium, against Daphne."""

import re

from playwright.sync_api import expect

from tests.blackjack.seats import Seat, accepted, run_out_the_clock_on_site, stack_on_site
from tests.blackjack.terminal import Terminal
from tests.harness.browsers import PHONE, PHONE_SIDEWAYS, serious_violations
from tests.harness.waiting import wait_until


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sit_alone(visit, site, player, **options):
    page = visit(site, player, **options)
    page.goto("/blackjack/rules/")
    button(page, "Play Blackjack").click()
    expect(page.locator("#prompt")).to_have_text("Place your bet.")
    return page, page.url.split("/")[-2]


def test_two_browsers_and_the_console_finish_rounds_at_one_table(visit, site, new_player, tmp_path):
    host, guest, typist = new_player(), new_player(), new_player()
    desktop, code = sit_alone(visit, site, host)
    phone = visit(site, guest, PHONE)
    phone.goto(f"/rooms/{code}/")
    button(phone, "Join").click()
    expect(desktop.locator('[data-seat="1"] small')).to_have_text("1,000")
    arguments = ("--url", site.url, "--join", code.lower())
    with Terminal(tmp_path, *arguments, CARDSITE_TOKEN=typist.token) as terminal:
        terminal.expect("Your bet")
        stack_on_site(site, code, "88", "65", "T6", dealer="T7", then="TT" + "9" + "K" + "TTTA9AKQ")
        button(desktop, "Add 25").click()
        button(desktop, "Bet 25").click()
        phone.get_by_label("Your bet").fill("５０")
        button(phone, "Bet 50").tap()
        terminal.type("\r")

        button(desktop, "Split").click()
        expect(button(phone, "Hit")).to_be_hidden()
        for hand in range(2):
            expect(desktop.locator(".own .blackjack-hand").nth(hand)).to_have_attribute(
                "aria-current", "true"
            )
            expect(desktop.locator(".rail.sending")).to_have_count(0)
            button(desktop, "Stand").click()
        button(phone, "Double").tap()
        terminal.expect("[H] Hit")
        terminal.type("h")
        terminal.expect("Bust -10")
        expect(desktop.locator(".own .blackjack-hand-verdict")).to_have_text(["18 beats 17"] * 2)
        expect(phone.locator("#prompt")).to_have_text("You win 100.")

        button(desktop, "Bet 25 again").click()
        expect(phone.locator('[data-seat="0"] .baize-plate .chip-bet')).to_have_text("25")
        expect(phone.locator(".own .blackjack-hand-verdict")).to_have_text("20 beats 17")
        button(phone, "Bet 50 again").tap()
        terminal.type("\r")
        button(desktop, "Take insurance").click()
        button(phone, "No insurance").tap()
        terminal.expect("[N] No insurance")
        terminal.type("n")
        terminal.expect("Dealer has blackjack -10")
        expect(desktop.locator("#prompt")).to_have_text("You break even.")
        expect(phone.locator(".own .blackjack-hand-verdict")).to_have_text("Push at 21")
        terminal.type("q")
        terminal.expect("Your chips: 980")
    expect(desktop.locator("#purse b")).to_have_text("1,050")
    expect(phone.locator("#purse b")).to_have_text("1,100")
    expect(desktop.locator(".baize-seat")).to_have_count(2)


def test_a_round_by_keyboard_is_announced_coached_and_graded(visit, site, new_player):
    player = new_player()
    page, code = sit_alone(visit, site, player)
    page.evaluate("document.querySelector('#review-mistakes').click()")
    stack_on_site(site, code, "A5", dealer="92", then="2" + "3K")
    page.evaluate("""() => {
        const cards = document.querySelector("#dealer-cards");
        window.faceUp = new Set();
        const count = () => faceUp.add(cards.querySelectorAll("[card]").length);
        new MutationObserver(count).observe(cards, { childList: true });
    }""")
    for key in ("2", "2", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".own .blackjack-total")).to_have_text("6 or 16")
    said = page.locator("#announcements")
    expect(said).to_contain_text("has ace of spades and 5 of spades: 6 or 16.")
    expect(page.locator("#choices button")).to_have_text(
        ["HitH", "StandS", "DoubleD", "SurrenderR"]
    )

    page.keyboard.press("c")
    expect(page.locator("#choices .primary")).to_have_text(re.compile(r"Hit.*−1\.\d+"))
    page.keyboard.press("h")
    expect(page.locator(".own .blackjack-total")).to_have_text("8 or 18")
    expect(page.locator(".rail.sending")).to_have_count(0)
    page.keyboard.press("s")
    expect(page.locator("#review")).to_contain_text("“Hit” beats “Stand”")
    review = page.locator("#review").inner_text().replace("−", "-")
    cost, hit, stand = (
        float(re.search(rf"{word} (\S+)", review)[1]) for word in (" by", "Hit", "Stand")
    )
    assert cost == round(hit - stand, 2)
    expect(said).to_contain_text("You win 11.")
    assert page.evaluate("[...faceUp]") == [1, 2, 3, 4]
    assert serious_violations(page) == []

    def accuracy_is_shown():
        return "1 of 2 decisions" in page.request.get(f"/players/{player.id}/").text()

    wait_until(accuracy_is_shown, what="the decisions to be graded")


def test_a_player_who_is_broke_gets_a_refill_and_can_read_the_rules(visit, site, new_player):
    player = new_player()
    seat = Seat.on_site(site, player)
    stack_on_site(site, seat.start(max_bet=1000), "T6", dealer="TA")
    page = visit(site, player, PHONE, reduced_motion="reduce")
    page.goto(f"/rooms/{seat.code}/")
    page.get_by_label("Your bet").fill("1,000")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("You are out of chips.")
    button(page, "Refill your chips").tap()
    expect(page.locator("#purse b")).to_have_text("1,000")
    button(page, "Rules").tap()
    expect(page.get_by_role("dialog")).to_contain_text("What cards are worth")


def test_a_reload_in_mid_hand_keeps_that_hands_bet_as_the_next(visit, site, new_player):
    player = new_player()
    seat = Seat.on_site(site, player)
    stack_on_site(site, seat.start(), "TT", dealer="98", then="T9T8")
    seat.do("bet", amount=500)
    seat.finish()
    seat.do("bet", amount=5)
    page = visit(site, player, reduced_motion="reduce")
    page.goto(f"/rooms/{seat.code}/")
    button(page, "Stand").click()
    expect(button(page, "Bet 5 again")).to_be_visible()


def double_tap(page, name):
    """The second tap comes after the first has changed the table, however slow the machine is."""
    target = button(page, name)
    target.tap(trial=True)
    box = target.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)
    page.touchscreen.tap(*spot)
    expect(page.locator(".rail.sending")).to_have_count(0)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 0.3)
    page.touchscreen.tap(*spot)
    expect(page.locator(".rail.sending")).to_have_count(0)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 1)


def test_a_double_tap_is_one_action(visit, site, new_player):
    player = new_player()
    seat = Seat.on_site(site, player)
    stack_on_site(site, seat.start(max_bet=1000), "T6", dealer="TA", then="8A87" + "234")
    seat.do("bet", amount=1000)
    page = visit(site, player, PHONE, reduced_motion="reduce")
    page.goto(f"/rooms/{seat.code}/")

    def after_double_tap(name):
        double_tap(page, name)
        game = seat.game
        return game["phase"], ["".join(card[0] for card in each["cards"]) for each in game["hands"]]

    assert after_double_tap("Refill your chips") == ("finished", ["T6"])
    assert after_double_tap("Add 5") == ("finished", ["T6"])
    assert after_double_tap("Bet 10") == ("insurance", ["88"])
    assert after_double_tap("Take insurance") == ("playing", ["88"])
    assert after_double_tap("Split") == ("playing", ["82", "8"])
    assert after_double_tap("Hit") == ("playing", ["823", "8"])
    assert after_double_tap("Stand") == ("playing", ["823", "84"])


def test_the_table_tells_of_a_returned_bet_a_timeout_and_chips_won_elsewhere(
    visit, site, new_player
):
    player = new_player()
    host, own = Seat.on_site(site, new_player()), Seat.on_site(site, player)
    stack_on_site(site, host.start(own), "T6", "TT", dealer="98")
    for route, fields in [("bet", {"amount": 10}), ("stand", {})]:
        host.do(route, **fields)
        own.do(route, **fields)
    host.finish()
    page = visit(site, player, reduced_motion="reduce")
    page.goto(f"/rooms/{host.code}/")
    button(page, "Bet 10 again").click()
    expect(page.locator("#purse b")).to_have_text("1,000")
    accepted(host.act("options", options={"decks": 8}))
    expect(page.locator("#prompt")).to_have_text("Place your bet.")
    expect(page.locator(".blackjack-hand")).to_have_count(0)
    page.reload()
    expect(page.locator("#notices")).to_contain_text("your bet was returned")

    elsewhere = Seat.on_site(site, player)
    stack_on_site(site, elsewhere.start(), "AK", dealer="97")
    elsewhere.do("bet", amount=100)
    expect(page.locator("#purse b")).to_have_text("1,160")

    stack_on_site(site, host.code, "T6", "T5", dealer="98")
    for seat in (host, own):
        seat.do("bet", amount=10)
    expect(page.locator("#prompt")).to_contain_text("is playing")
    run_out_the_clock_on_site(site, host.code)
    expect(page.locator("#toasts")).to_contain_text(" ran out of time.")
    run_out_the_clock_on_site(site, host.code)
    expect(page.locator("#notices")).to_have_text("Your time ran out, so you stood.")


def test_seven_players_fit_a_phone_and_a_spectator_sees_them(visit, site, new_player):
    players = [new_player() for _ in range(7)]
    seats = [Seat.on_site(site, player) for player in players]
    code = seats[0].start(*seats[1:], turn_seconds=None)
    stack_on_site(site, code, *["T6"] * 7, dealer="97")
    for _ in range(2):  # The second round's snapshot holds the first one too.
        for seat in seats:
            seat.do("bet", amount=100)
        if not seats[0].game["last_round"]:
            for seat in seats:
                seat.do("stand")
            seats[0].do("dealer-play")
            stack_on_site(site, code, "88", *["T6"] * 6, dealer="97", then="23")
    page = visit(site, players[0], PHONE, color_scheme="dark", reduced_motion="reduce")
    page.goto(f"/rooms/{code}/")
    button(page, "Split").tap()
    expect(page.locator(".own .blackjack-hand")).to_have_count(2)
    for viewport in (PHONE["viewport"], PHONE_SIDEWAYS["viewport"]):
        page.set_viewport_size(viewport)
        for part in page.locator("#dealer-cards, .baize-seat, #choices").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    assert serious_violations(page) == []
    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    watcher = visit(site, new_player())
    watcher.goto(f"/rooms/{code}/watch/")
    expect(watcher.locator(".blackjack-hand")).to_have_count(8)
    expect(watcher.locator("#choices button")).to_have_count(0)
    accepted(seats[0].act("leave"))
    expect(watcher.locator("#prompt")).to_have_text(f"{players[1].name} is playing…")
