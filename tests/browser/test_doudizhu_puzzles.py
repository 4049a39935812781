"""A stranger on a phone fails the daily puzzle, takes the move back, solves it and goes on."""

from playwright.sync_api import expect

from cards_core.doudizhu.deal import pick, ranks_of
from cards_core.doudizhu.endgame import Solver
from cards_core.doudizhu.position import Position
from cards_core.doudizhu.puzzles.ideas import obvious_move
from tests.browser import doudizhu_table as table
from tests.harness.browsers import PHONE, serious_violations


def play_on(page, choose, kind="daily"):
    """Moves as ``choose`` says, until the puzzle is over."""
    while (state := page.request.get(f"/api/v1/doudizhu/puzzles/{kind}").json())["hands"][0]:
        if state["status"] != "playing":
            break
        turn = 100 * state["turn"] + len(state["history"])
        expect(page.locator("#board")).to_have_attribute("data-turn", str(turn))
        position = Position.start(map(ranks_of, state["dealt"]), map(ranks_of, state["history"]))
        cards = pick(state["hands"][0], choose(position))
        while cards and (wrong := set(cards) ^ set(table.selection(page))):
            table.tap_card(page, min(wrong))
        with page.expect_response("**/actions"):
            page.tap("[data-key=play]" if cards else "[data-key=pass]")


def test_a_stranger_fails_and_solves_the_daily_puzzle_and_gives_up_on_the_next(site, visit):
    page = visit(site, None, PHONE, reduced_motion="reduce")
    page.goto("/")
    page.locator("a[href$='/puzzles/daily/']").tap()
    page.get_by_role("button", name="Solve today’s puzzle").tap()
    expect(page.locator("#standing")).to_have_text("Rating 900")
    assert serious_violations(page) == []

    play_on(page, obvious_move)
    expect(page.locator("#prompt")).to_contain_text("lost: ")
    expect(page.locator("#standing")).to_contain_text("−")
    with page.expect_response("**/actions"):
        page.get_by_role("button", name="Take it back").tap()
    play_on(page, Solver().best_move)
    expect(page.locator("#prompt")).to_have_text("Solved! 1 day in a row.")
    expect(page.locator("#standing")).not_to_contain_text("−")

    page.get_by_role("button", name="More puzzles").tap()
    with page.expect_response("**/actions"):
        page.get_by_role("button", name="Hint").tap()
    expect(page.get_by_role("button", name="Skip")).to_be_visible()
    assert table.selection(page) == []
    page.wait_for_timeout(500)  # Or it would be a double tap.
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(table.SELECTED).first).to_be_visible()
    solution = page.locator("#solution").bounding_box()
    with page.expect_response("**/puzzles/run"):
        page.tap("#skip")
    expect(page.locator("#skip")).to_be_hidden()
    assert page.locator("#solution").bounding_box() == solution
