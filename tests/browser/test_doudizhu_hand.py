"""A phone's hand in each variant: its size, wild cards, and a turn with nothing to play."""

import itertools
from collections import Counter

import pytest
from playwright.sync_api import expect

from cards_core.doudizhu import VARIANTS, fairness
from tests.browser import doudizhu_table as table
from tests.harness import playing
from tests.harness.browsers import PHONE, serious_violations

# The largest box, from each card's top left corner, in which a tap reaches that card.
EXPOSED = """cards => cards.map((card) => {
  const { left, top } = card.getBoundingClientRect();
  const hits = (x, y) => document.elementFromPoint(left + x, top + y) === card;
  let [width, height] = [8, 8];
  while (hits(width + 0.5, 20)) width++;
  while (hits(14, height + 0.5)) height++;
  return [width, height];
})"""

# By card: its row, and in pixels the top and bottom of its rank and the step to the next card.
PLACES = """cards => Object.fromEntries(cards.map((card) => {
  const slot = card.parentElement;
  const { top, bottom } = card.querySelector(".index > *").getBoundingClientRect();
  const step = slot.nextSibling && Math.round(slot.getBoundingClientRect().width);
  const row = [...slot.parentElement.parentElement.children].indexOf(slot.parentElement);
  return [card.id, { row, top, bottom, step }];
}))"""
FITS = "root => root.scrollWidth === root.clientWidth && root.scrollHeight === root.clientHeight"


class Room:
    """A phone in seat 0, at the first lead, and programs in the other seats."""

    def __init__(self, site, visit, new_player, variant, suits=None, landlord=0, **options):
        self.site, self.variant = site, VARIANTS[variant]
        self.players = [new_player() for _ in range(self.variant.seats)]
        options = {"variant": variant, "turn_seconds": None, "counter": True, **options}
        body = {"game": "doudizhu", "options": options}
        self.code = site.api(self.players[0], "POST", "rooms", body).json()["code"]
        self.page = visit(site, self.players[0], PHONE, reduced_motion="reduce")
        self.page.goto(f"/rooms/{self.code}/")
        for seat in range(1, self.variant.seats):
            self.act(seat, "join")
            self.act(seat, "ready")
        self.act(0, "ready", value=self._value_that(suits) if suits else "")
        expect(self.page.locator("#hand")).to_be_visible()
        while (seat := self.game["to_act"]) != landlord:
            self.move(seat, "pass")
        self.move(landlord, "bid", points=3)
        expect(self.page.locator("#board")).to_have_attribute("data-phase", "playing")

    def _value_that(self, suits):
        """Knowing the server's secret, a test can choose its cards."""
        secret = self.site.python(
            "from cardsite.lobby.play import store\n"
            f"result = store.load({self.code!r}).table.state.next_seed.secret"
        )

        def deals_well(value):
            seed = fairness.Seed(secret, (value, *[""] * (self.variant.seats - 1)))
            hands, kitty = fairness.dealt(seed, 0, self.variant)
            return suits([hands[0] + kitty, *hands[1:]], fairness.wild_rank(seed, 0))

        return next(filter(deals_well, map(str, itertools.count())))

    @property
    def game(self):
        return self.site.api(self.players[0], "GET", f"rooms/{self.code}").json()["game"]

    def act(self, seat, kind, **fields):
        playing.act(self.site, self.players[seat], self.code, kind, **fields)

    def move(self, seat, kind, **fields):
        self.act(seat, kind, turn=self.game["turn"], **fields)


def places(page):
    return page.locator("#hand playing-card").evaluate_all(PLACES)


@pytest.fixture
def open_room(site, visit, new_player):
    return lambda *arguments, **options: Room(site, visit, new_player, *arguments, **options)


@pytest.mark.parametrize(("variant", "count"), [("classic", 20), ("four", 33)])
def test_every_card_shows_30_by_44_and_the_play_to_beat_is_the_largest(open_room, variant, count):
    page = open_room(variant).page
    cards = page.locator("#hand playing-card")
    expect(cards).to_have_count(count)
    for height in (812, 620, 667):
        page.set_viewport_size({"width": 375, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        widths, heights = zip(*cards.evaluate_all(EXPOSED), strict=True)
        assert min(widths) >= 30
        assert min(heights) >= 44
        assert page.locator("html").evaluate(FITS)

    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.locator("html").evaluate(FITS)
    page.set_viewport_size(PHONE["viewport"])

    cards.last.tap()
    page.tap("[data-key=play]")
    expect(cards).to_have_count(count - 1)
    played = page.locator("#stage playing-card").bounding_box()
    assert played["width"] > cards.first.bounding_box()["width"]
    expect(page.locator("#stage .stage-owner")).to_have_text("You")


def test_cards_keep_their_row_and_spacing_through_the_deal_and_a_reload(open_room):
    room = open_room("classic")
    page, before = room.page, places(room.page)
    [step] = {each["step"] for each in before.values()} - {None}
    for left in range(19, 13, -1):
        room.move(0, "play", cards=[room.game["hand"][1]])
        room.move(1, "pass")
        room.move(2, "pass")
        if left == 15:
            page.reload()
        expect(page.locator("#hand playing-card")).to_have_count(left)
        for card, now in places(page).items():
            assert (now["row"], now["top"]) == (before[card]["row"], before[card]["top"])
            assert now["step"] in (step, None)


def test_a_slip_selects_one_card_and_large_ranks_are_a_third_taller_and_never_covered(open_room):
    page = open_room("classic").page
    last = page.locator("#hand playing-card").last
    box = last.bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 3, box["y"] - 25, steps=5)
    page.mouse.up()
    assert len(table.selection(page)) == 1

    for width, height in (320, 568), (390, 844), (667, 375), (1280, 800):
        page.set_viewport_size({"width": width, "height": height})
        heights = []
        for _print in ("usual", "large"):
            page.evaluate("new Promise(requestAnimationFrame)")
            *others, raised = places(page).values()
            heights.append(raised["bottom"] - raised["top"])
            above = [each["bottom"] for each in others if each["row"] < raised["row"]]
            assert max(above, default=0) < last.bounding_box()["y"]
            page.locator("#large-print").dispatch_event("click")
        assert heights[1] / heights[0] >= 4 / 3


def test_one_tap_arranges_the_hand_and_tapping_each_joker_selects_both(open_room):
    def suits(hands, _wild):
        mine, next_ones = (Counter(card[0] for card in hand) for hand in hands[:2])
        return mine["B"] and mine["L"] and mine["3"] == 1 and max(next_ones.values()) == 4

    room = open_room("classic", suits)
    page, by_rank = room.page, table.hand(room.page)
    page.get_by_role("button", name="Arrange").tap()
    expect(page.locator(".hand-slot[data-tinted]").first).to_be_visible()
    assert sorted(table.hand(page)) == sorted(by_rank)
    assert table.hand(page)[:2] == ["BJ", "LJ"]

    room.move(0, "play", cards=by_rank[-1:])
    held = room.site.api(room.players[1], "GET", f"rooms/{room.code}").json()["game"]["hand"]
    [(rank, _count)] = Counter(card[0] for card in held).most_common(1)
    room.move(1, "play", cards=[card for card in held if card[0] == rank])
    room.move(2, "pass")
    expect(page.locator("[data-key=play]")).to_be_visible()
    selections = []
    for card in "BJ", "LJ", "LJ":
        table.tap_card(page, card)
        selections.append(table.selection(page))
    assert selections == [["BJ", "LJ"], ["BJ", "LJ"], ["BJ"]]


def test_a_rivals_open_hand_and_long_beaten_play_fit_the_phone(open_room):
    def suits(hands, _wild):
        has_straight = set("3456789TJQKA") <= {card[0] for card in hands[1]}
        return has_straight and max(Counter(card[0] for card in hands[2]).values()) >= 4

    room = open_room("four", suits, landlord=1, open_hand=True)
    room.move(1, "open_hand")
    by_rank = {card[0]: card for card in room.game["open_hand"]}
    room.move(1, "play", cards=[by_rank[rank] for rank in "3456789TJQKA"])
    held = room.site.api(room.players[2], "GET", f"rooms/{room.code}").json()["game"]["hand"]
    rank = Counter(card[0] for card in held).most_common(1)[0][0]
    room.move(2, "play", cards=[card for card in held if card[0] == rank])
    page = room.page
    expect(page.locator("#last-right playing-card")).to_have_count(12)
    expect(page.locator("#open-hand playing-card")).to_have_count(21)
    assert page.locator("html").evaluate(FITS)
    assert serious_violations(page) == []


def test_one_of_twin_cards_is_played_and_an_open_hand_doubles_the_stake(open_room):
    room = open_room("four", open_hand=True)
    page = room.page
    page.get_by_role("button", name="Open hand").tap()
    expect(page.locator("#deal-facts")).to_contain_text("Stake 3 × 2")
    expect(page.locator("#stake-notes")).to_have_text("Open hand ×2")
    held = Counter(table.hand(page))
    twin = held.most_common(1)[0][0]
    table.tap_card(page, f"{twin}2")
    assert table.selection(page) == [twin]
    page.tap("[data-key=play]")
    expect(page.locator("#seat-bottom .player-count")).to_have_text("32")
    assert held - Counter(table.hand(page)) == {twin: 1}
    assert sum(map(int, page.locator("#counter strong").all_inner_texts())) == 108 - 33


def test_wild_cards_stand_together_and_are_played_as_the_chosen_reading(open_room):
    def suits(hands, wild):
        ranks = Counter(card[0] for card in hands[0])
        return wild != "K" and ranks[wild] == ranks["K"] == 2

    room = open_room("wild", suits)
    page, cards = room.page, table.hand(room.page)
    expect(page.locator("#hand [wild]")).to_have_count(2)
    assert [card[0] for card in cards[:2]] == [room.game["wild"]] * 2
    for card in cards[:2] + [card for card in cards if card[0] == "K"]:
        table.tap_card(page, card)
    page.tap("[data-key=play]")
    expect(page.locator("#choices .fan")).to_have_count(2)
    assert serious_violations(page) == []
    page.get_by_role("button", name="Bomb").tap()
    expect(page.locator("#stake-notes")).to_have_text("Bomb ×2")
    expect(page.locator("#stage [wild=K]")).to_have_count(2)
    assert room.game["readings"][0]["as"] == "KKKK"


def test_with_nothing_to_beat_it_there_is_one_button_and_a_setting_presses_it(open_room):
    def suits(hands, _wild):
        has_bomb = max(Counter(card[0] for card in hands[0]).values()) == 4
        return "BJ" in hands[1] and "3S" in hands[0] and not has_bomb

    room = open_room("classic", suits, hints=False)
    room.move(0, "play", cards=["3S"])
    room.move(1, "play", cards=["BJ"])
    room.move(2, "pass")
    page = room.page
    expect(page.locator("#choices button")).to_have_text(["Can’t beat it"])
    page.get_by_role("button", name="Table settings").tap()
    page.get_by_label("Pass for me").check()
    expect(page.locator("#last-bottom")).to_have_text("Pass")
    table.wait_until(lambda: room.game["to_act"] == 1)
