"""Two friends and one link, on phones, against the real bots."""

import re
import uuid

from playwright.sync_api import expect

from tests.harness import browsers
from tests.harness.waiting import wait_until


def play_lowest_cards(page):
    """Passes or leads one card until the deal is over, through the page's own login."""
    room = f"/api/v1/rooms/{page.url.split('/')[4]}"
    token = next(each["value"] for each in page.context.cookies() if "csrf" in each["name"])

    def is_over():
        game = page.request.get(room).json().get("game")
        if game and game["actions"]:
            move = {"type": "play", "cards": game["hand"][-1:]}
            move = {"type": "pass"} if "pass" in game["actions"] else move
            body = move | {"id": uuid.uuid4().hex, "turn": game["turn"]}
            page.request.post(f"{room}/actions", data=body, headers={"X-CSRFToken": token})
        return game and game["phase"] == "finished"

    wait_until(is_over, 180, "the deal's end")


def test_a_guest_takes_up_a_link_comes_back_to_the_deal_and_compares(site, new_player, visit):
    owner = visit(site, new_player(), browsers.PHONE)
    owner.goto("/doudizhu/challenges/")
    owner.check("[name=deals][value='1']")
    owner.get_by_role("button", name="Open the challenge").click()
    link = owner.url

    friend = visit(site, None, browsers.PHONE)
    friend.goto(link)
    friend.fill("[name=name]", "Ah Fu")
    friend.get_by_role("button", name="Play deal 1").click()
    expect(friend.locator("#hand playing-card")).to_have_count(17)
    table = friend.url
    friend.goto(link)
    friend.get_by_role("button", name="Back to deal 1").click()
    expect(friend).to_have_url(table)
    play_lowest_cards(friend)

    owner.get_by_role("button", name="Play deal 1").click()
    expect(owner.locator("#hand")).to_be_visible()
    play_lowest_cards(owner)
    figures = owner.locator("#challenge-figures")
    expect(figures).to_contain_text(re.compile(r"\d%"), timeout=120_000)
    expect(owner.get_by_role("link", name="Compare")).to_be_in_viewport()
    owner.get_by_role("link", name="Ah Fu").click()
    expect(owner.get_by_text("Both played every turn alike.")).to_be_visible()

    owner.goto(link)
    assert browsers.serious_violations(owner) == []
    owner.get_by_role("button", name="Share a picture").click()
    with owner.expect_download() as saving:
        owner.get_by_role("link", name="Save").click()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
