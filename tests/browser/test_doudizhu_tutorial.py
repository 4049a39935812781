"""A stranger's first minutes, by taps alone: Play, the tutorial, and back to the deal."""

from playwright.sync_api import expect

from tests.browser import doudizhu_table as table
from tests.harness.browsers import PHONE, serious_violations

# The other seats pause before each move, for as long as a learner needs to follow it.
SHORTEN_PAUSES = """() => {
  const later = setTimeout;
  window.setTimeout = (step, ms) => later(step, ms < 1000 ? ms / 10 : ms);
}"""


def card_of(page, rank):
    return page.locator(f'#hand [card^="{rank}"]')


def selected_ranks(page):
    return "".join(card[0] for card in table.selection(page))


def follow(page, words, ranks="", key="play"):
    expect(page.locator("#coach")).to_contain_text(words)
    for rank in ranks:
        card_of(page, rank).and_(page.locator("[aria-selected=false]")).first.tap(
            position=table.INDEX
        )
    page.tap(f'[data-key="{key}"]')


def test_a_stranger_is_offered_the_tutorial_once_and_finishes_it(site, visit):
    page = visit(site, None, PHONE, reduced_motion="reduce")
    page.goto("/")
    page.tap("#play-now")
    expect(page.locator("#hand")).to_be_visible()
    room = page.url
    page.get_by_role("link", name="Learn in 3 minutes").tap()

    expect(page.locator("#coach")).to_be_visible()
    page.evaluate(SHORTEN_PAUSES)
    follow(page, "Beat the 9", "Q")
    expect(page.locator("#prompt")).to_contain_text("not the best")
    assert table.selection(page) == []
    table.tap_card(page, "2S")
    expect(page.locator("#prompt")).to_have_text("Single")
    page.tap("#stage")
    assert table.selection(page) == []
    assert serious_violations(page) == []
    follow(page, "Beat the 9", "2")
    follow(page, "both queens", "QQ")
    follow(page, "You have none", key="pass")
    follow(page, "your last card", "6")
    expect(page.locator("#coach")).to_contain_text("You win")
    count, role = (page.locator(f"#seat-bottom .player-{part}") for part in ("count", "role"))
    assert count.bounding_box()["x"] + count.bounding_box()["width"] <= role.bounding_box()["x"]
    follow(page, "You win", key="next")

    expect(page.locator("#coach")).to_contain_text("Swipe")
    card_of(page, "J").hover(position=table.INDEX)
    page.mouse.down()
    card_of(page, "7").hover(position=table.INDEX)
    page.mouse.up()
    assert selected_ranks(page) == "JT987"
    follow(page, "Swipe")
    follow(page, "Three of a kind", "KKK9")
    follow(page, "Nine cards", key="next")

    follow(page, "four of a kind", "6")
    expect(page.locator("#coach")).to_contain_text("the rocket")
    for joker in ("LJ", "BJ"):
        table.tap_card(page, joker)
    follow(page, "the rocket")
    expect(page.locator("#stake")).to_have_text("Stake 1 × 8")
    follow(page, "doubled the stake", "5")
    follow(page, "Eight times", key="next")

    follow(page, "straw hats", "7")
    follow(page, "Keep your ace", key="pass")
    follow(page, "one card left", "A")
    follow(page, "lowest card", "3")
    follow(page, "both win", key="next")

    follow(page, "bid 3", key="3")
    page.get_by_role("button", name="Back to my table").tap()
    page.wait_for_url(room)
    expect(page.locator("#hand")).to_be_visible()
    expect(page.locator("#tutorial-offer")).to_be_hidden()


def test_a_lesson_bids_by_the_learners_rules_and_ends_in_puzzles(site, visit):
    page = visit(site, None, PHONE, reduced_motion="reduce", locale="zh-CN")
    page.goto("/doudizhu/learn/bidding/")
    expect(page.locator("[data-key=call]")).to_be_visible()

    page = visit(site, None, PHONE, reduced_motion="reduce")
    page.goto("/doudizhu/learn/")
    page.get_by_role("link", name="The farmers’ teamwork").tap()
    expect(page.locator("#coach")).to_be_attached()
    page.evaluate(SHORTEN_PAUSES)
    follow(page, "Block with the king", "K")
    follow(page, "Lead the pair", "66")
    follow(page, "Now go out", "5")
    follow(page, "plays high", key="next")
    follow(page, "Take the lead", "2")
    follow(page, "lowest pair", "33")
    follow(page, "hand them the lead", key="next")
    expect(page.locator("#prompt")).to_contain_text("as a farmer")
    expect(page.locator("h1")).to_have_text("Feeding")
    page.goto("/doudizhu/learn/")
    expect(page.get_by_role("link", name="The farmers’ teamwork")).to_contain_text("Finished")
