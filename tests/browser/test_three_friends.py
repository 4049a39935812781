"""The main job, whole: register, invite two friends by mail, and play through a crash."""

import re

from playwright.sync_api import expect

from tests.browser.doudizhu_table import deal, hand, next_to_act, play_until, take_turn
from tests.harness.browsers import PHONE, PHONE_SIDEWAYS

PASSWORD = "three of us at a table"


def link_in(message):
    return re.search(r"http://\S+", message.get_body(["plain"]).get_content())[0]


def sign_up(page, name, button):
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.get_by_role("button", name=button).click()


def test_three_friends_play_from_invitations_through_a_reload_and_a_kill(start_site, smtp, visit):
    site = start_site(EMAIL_URL=smtp.url)
    pages = host, bo, lin = visit(site), visit(site, None, PHONE), visit(site, None, PHONE_SIDEWAYS)

    host.goto("/")
    host.get_by_role("link", name="Log in").click()
    host.get_by_role("link", name="New here? Sign up").click()
    host.fill("[name=email]", "mei@example.com")
    sign_up(host, "Mei", "Sign up")
    host.goto(link_in(smtp.wait_for("mei@example.com")))
    host.get_by_role("button", name="Verify my address").click()
    host.goto("/lobby/")
    host.get_by_role("link", name="Set up a room").click()
    host.get_by_role("button", name="Open the room").click()
    host.get_by_role("button", name="Invite friends").click()
    host.get_by_label("Invite by email").fill("Bo <bo@example.com>， lin@example.com；")
    host.get_by_role("button", name="Send invitations").click()

    for page, name, address in [(bo, "Bo", "bo@example.com"), (lin, "小林", "lin@example.com")]:
        page.goto(link_in(smtp.wait_for(address)))
        expect(page.get_by_role("heading", level=1)).to_contain_text("Mei")
        if page is bo:
            page.get_by_role("main").get_by_role("link", name="Sign up").click()
            sign_up(page, name, "Sign up and join")
        else:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Join").click()
        expect(page.locator("#seat-bottom")).to_contain_text(name)
    host.keyboard.press("Escape")
    deal(pages)

    take_turn(play_until(pages, "playing"))
    mover = next_to_act(pages)
    expect(mover).to_have_title(re.compile("Your turn"))
    hands = [hand(page) for page in pages]
    bo.reload()
    site.kill()
    expect(host.get_by_text("Reconnecting…")).to_be_visible()
    site.start()
    for page in pages:
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    assert [hand(page) for page in pages] == hands

    play_until(pages, "finished")
    scores = {tuple(page.locator(".scores strong").all_inner_texts()) for page in pages}
    assert len(scores) == 1
    assert sum(int(score.replace("−", "-")) for score in scores.pop()) == 0
    expect(lin.locator("#ready")).to_have_text("Play again")
    deal(pages)
    assert [len(hand(page)) for page in pages] == [17, 17, 17]
