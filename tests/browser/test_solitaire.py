"""Poker Solitaire in Chromium, against a real server and the real rival."""

import re

import treys
from playwright.sync_api import expect

from tests.harness.browsers import DESKTOP, PHONE, PHONE_SIDEWAYS, serious_violations
from tests.harness.waiting import wait_until

CLASSIC = {
    "High Card": ("Nothing", 0),
    "Pair": ("Pair", 1),
    "Two Pair": ("Two pair", 2),
    "Three of a Kind": ("Three of a kind", 3),
    "Straight": ("Straight", 4),
    "Flush": ("Flush", 6),
    "Full House": ("Full house", 9),
    "Four of a Kind": ("Four of a kind", 25),
    "Straight Flush": ("Straight flush", 50),
    "Royal Flush": ("Royal flush", 250),
}
IN_HAND = "#next-card [card]"
PLACED = "#squares [card]"
RIVAL_MS = 120_000  # It may have to compile first.


def score_by_treys(grid):
    evaluator = treys.Evaluator()
    cards = [treys.Card.new(card[0] + card[1].lower()) for card in grid]
    lines = [cards[first : first + 5] for first in range(0, 25, 5)]
    lines += [cards[first::5] for first in range(5)] + [cards[::6], cards[4:21:4]]
    classes = [evaluator.get_rank_class(evaluator.evaluate(line, [])) for line in lines]
    return [CLASSIC[evaluator.class_to_string(each)] for each in classes]


def new_game(page, button="New game"):
    page.goto("/solitaire/")
    page.get_by_role("button", name=button).click()
    expect(page.locator(IN_HAND)).to_be_visible()


def play(page, choose):
    """Plays to the end. Returns the cards as they came, and the grid."""
    cards, grid = [], [None] * 25
    for _ in range(25):
        cards.append(page.locator(IN_HAND).get_attribute("card"))
        square = choose(cards[-1], [index for index in range(25) if not grid[index]])
        grid[square] = cards[-1]
        page.locator(".square").nth(square).click(force=True)
    expect(page.get_by_role("heading", name="You scored")).to_be_visible()
    return cards, grid


def by_suit(card, free):
    return min(free, key=lambda square: square % 5 != "SHDC".index(card[1]))


def cards_of(locator):
    return locator.evaluate_all("cards => cards.map(card => card.getAttribute('card'))")


def test_a_flying_card_does_not_catch_the_next_tap(site, visit):
    page = visit(site)
    new_game(page)
    hidden_squares = page.evaluate("""() => {
        const squares = [...document.querySelectorAll(".square")];
        squares[24].click();
        const [flight] = squares[24].firstChild.getAnimations();
        flight.pause();
        return [10, 30, 50, 70, 100].flatMap((time) => {
            flight.currentTime = time;
            return squares.slice(0, 24).filter((square) => {
                const { x, y, width, height } = square.getBoundingClientRect();
                return document.elementFromPoint(x + width / 2, y + height / 2) !== square;
            });
        }).length;
    }""")
    assert hidden_squares == 0


def test_a_whole_game_and_then_a_friend_on_the_same_deal(site, new_player, visit):
    host, friend = new_player(), new_player()
    page = visit(site, host, DESKTOP)
    new_game(page)
    cards, grid = play(page, by_suit)

    expected = score_by_treys(grid)
    total = sum(points for _, points in expected)
    expect(page.locator(".line-hand")).to_have_text([name for name, _ in expected])
    expect(page.locator(".line-points")).to_have_text([str(points) for _, points in expected])
    expect(page.locator("#total")).to_have_text(str(total))
    expect(page.locator("#next-card").get_by_label("face-down card")).to_be_visible()
    rival = page.locator(".solitaire-small-grid", has_text="The rival")
    expect(rival).to_be_visible(timeout=RIVAL_MS)
    rivals_grid = cards_of(rival.locator("playing-card"))
    assert sorted(rivals_grid) == sorted(cards)
    expect(rival.locator("strong")).to_have_text(
        str(sum(p for _, p in score_by_treys(rivals_grid)))
    )
    assert serious_violations(page) == []

    page.get_by_role("button", name="Challenge a friend").click()
    phone = visit(site, friend, PHONE)
    phone.goto(page.get_by_label("Challenge link").input_value())
    expect(phone.get_by_role("heading", name=f"{host.name} scored {total}")).to_be_visible()
    phone.get_by_role("button", name="Take the challenge").click()
    expect(phone.locator("#board")).to_be_in_viewport(ratio=1)
    assert play(phone, lambda _card, free: free[0]) == (cards, cards)

    for screen, name, shown in ((phone, host.name, grid), (page, friend.name, cards)):
        beside = screen.locator(".solitaire-small-grid", has_text=name).locator("playing-card")
        expect(beside).to_have_count(25)
        assert cards_of(beside) == shown

    phone.set_viewport_size(PHONE_SIDEWAYS["viewport"])
    for part in ("#board", "#next-card"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 667
    phone.set_viewport_size({"width": 320, "height": 568})
    phone.evaluate("document.documentElement.style.setProperty('font-size', '200%')")
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_a_card_lands_before_the_server_answers_and_only_once(site, visit):
    page = visit(site, None, PHONE)
    new_game(page)
    card = page.locator(IN_HAND).get_attribute("card")
    held = []
    page.route("**/place/", lambda route: held.append(route))
    page.locator(".square").nth(12).dblclick()
    page.locator(".square").nth(13).tap()
    assert cards_of(page.locator(PLACED)) == [card]
    assert len(held) == 1

    held[0].abort()
    page.unroute("**/place/")
    expect(page.locator("#progress")).to_have_text("Card 2 of 25")
    page.locator(".square").nth(12).click(force=True)
    page.reload()
    expect(page.locator("#progress")).to_have_text("Card 2 of 25")
    assert cards_of(page.locator(PLACED)) == [card]


def test_the_result_comes_after_an_outage_on_the_last_card(site, visit):
    page = visit(site, None, PHONE, reduced_motion="reduce")
    new_game(page)
    page.route("**/result/", lambda route: route.abort())
    for square in range(25):
        expect(page.locator(IN_HAND)).to_have_attribute("card", re.compile(".."))
        page.locator(".square").nth(square).dispatch_event("click")
        expect(page.locator(PLACED)).to_have_count(square + 1)
    expect(page.locator("#toasts")).to_contain_text("Reconnecting")
    page.unroute("**/result/")
    expect(page.locator("#result")).to_contain_text("You scored")


def test_a_second_tab_catches_up_instead_of_placing_the_card_again(site, visit):
    page = visit(site)
    new_game(page)
    other = page.context.new_page()
    other.route("**/state/", lambda route: route.abort())
    other.goto(page.url)
    page.locator(".square").nth(0).click()
    expect(page.locator("#progress")).to_have_text("Card 2 of 25")
    other.unroute("**/state/")
    other.locator(".square").nth(1).click()
    expect(other.get_by_text("That card is already placed")).to_be_visible()
    expect(other.locator("#progress")).to_have_text("Card 2 of 25")
    expect(other.get_by_label("Row 1, column 2: empty")).to_be_visible()


def test_practice_by_keyboard_with_a_hint(site, visit):
    page = visit(site)
    new_game(page, "Practise with hints")
    for key in ["ArrowDown", "ArrowDown", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#announcements")).to_contain_text("Next card")
    expect(page.locator(".square").nth(9).locator("playing-card")).to_be_visible()

    def is_hinted():  # While the rival loads on a busy machine, the site says to ask again.
        page.keyboard.press("h")
        page.wait_for_timeout(2000)
        return page.locator(".hinted").count()

    wait_until(is_hinted, RIVAL_MS / 1000, "a hint")
    expect(page.locator(".hinted")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#progress")).to_have_text("Card 3 of 25")
    page.get_by_role("button", name="Rules").click()
    expect(page.get_by_role("dialog").get_by_text("Hands and points")).to_be_visible()
