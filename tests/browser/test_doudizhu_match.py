"""A call-and-rob match with doubling, chat and a spectator; then its proof, replay and review."""

import json
import re

from playwright.sync_api import expect

from tests.browser import doudizhu_table as table
from tests.harness import playing
from tests.harness.browsers import DESKTOP, PHONE, serious_violations

OPTIONS = {"bidding": "rob", "doubling": True, "match_deals": 2}


def say(page, text):
    page.click("#chat-button")
    page.fill("#chat-form input", text)
    page.keyboard.press("Enter")


def test_a_match_is_played_watched_verified_replayed_and_reviewed(
    site, visit, new_player, tmp_path
):
    players = [new_player() for _ in range(3)]
    pages = host, guest, _ = table.seated(site, visit, players, [DESKTOP, PHONE, DESKTOP], OPTIONS)
    spectator = visit(site, new_player(), PHONE)
    spectator.goto(host.get_attribute("#copy-watch-link", "data-copy"))

    say(spectator, "<b>加油</b>")
    expect(host.locator("#toasts")).to_contain_text("<b>加油</b>")
    guest.click("#chat-button")
    guest.get_by_role("button", name="Report this message").click()
    expect(guest.get_by_text("Reported")).to_be_visible()
    guest.get_by_role("button", name="Good luck!").click()
    expect(spectator.locator("#chat-lines")).to_contain_text("Good luck!")
    expect(host.locator("#seat-right .player-bubble")).to_have_text("Good luck!")
    host.get_by_role("button", name="React").click()
    host.get_by_role("button", name="Wow!").click()
    expect(guest.locator("#seat-left .player-bubble svg")).to_be_visible()

    table.deal(pages)
    table.play_until(pages, "playing")
    expect(spectator.locator("#stake")).to_have_text("Stake 1 × 32")
    expect(spectator.locator("#stake-notes")).to_contain_text("Rob ×8Double ×4")
    expect(spectator.locator("#board playing-card")).to_have_count(3)
    spectator.fill("#chat-form input", "bid higher")
    spectator.keyboard.press("Enter")
    expect(spectator.locator("#chat-error")).to_contain_text("Only the players can chat")
    spectator.close()

    table.let_the_landlord_win(pages)
    expect(host.locator("#result")).to_contain_text("Redouble ×2")
    expect(host.locator("#ready")).to_have_text("Next deal")
    table.deal(pages)
    table.let_the_landlord_win(pages)
    for page in pages:
        expect(page.locator("#between-title")).to_have_text(re.compile("Match won by|the match!"))
        expect(page.locator("#ready")).to_be_in_viewport(ratio=1)
        expect(page.locator(".verdict")).to_have_attribute("data-verdict", "fair")
    assert serious_violations(guest) == []
    totals = host.locator(".match-total").all_inner_texts()
    expect(host.locator(".scores-score small")).to_have_text([f"Match {total}" for total in totals])

    # The result outlasts a player's leaving, and another's taking the seat.
    title, result = host.inner_text("#between-title"), host.inner_text("#result")
    code = host.url.split("/")[-2]
    playing.act(site, players[2], code, "leave")
    playing.act(site, newcomer := new_player(), code, "join")
    expect(host.locator("#seat-left")).to_contain_text(newcomer.name)
    assert (host.inner_text("#between-title"), host.inner_text("#result")) == (title, result)

    host.goto(host.get_attribute("#replay-link", "href").removesuffix("#review"))
    expect(host.locator(":is(.place-open, #hand) playing-card")).to_have_count(51)
    host.set_viewport_size(PHONE["viewport"])
    expect(host.locator("#review-title")).to_be_in_viewport()
    host.get_by_role("link", name="Replay").click()
    for part in ("#hand", "#play", ".replay-try"):
        expect(host.locator(part)).to_be_in_viewport(ratio=0.99)
    button = host.locator("#next").bounding_box()
    for _ in range(12):
        host.mouse.click(button["x"] + 20, button["y"] + 20)
    expect(host.locator("#position")).to_have_value("12")
    assert host.locator("#next").bounding_box() == button
    host.locator("#position").press("Home")
    host.select_option("#viewpoint", "1")
    expect(host.locator(":is(.place-open, #hand) playing-card")).to_have_count(17)
    host.get_by_role("button", name="Play the replay").click()
    expect(host.get_by_text("Call landlord", exact=True)).to_be_visible()
    host.locator("#position").press("End")
    expect(host.locator("#board")).to_have_attribute("data-phase", "finished")

    host.get_by_role("button", name="Share").first.click()
    expect(host.get_by_label("Link", exact=True)).to_have_value(host.url.partition("#")[0])
    host.keyboard.press("Escape")
    host.set_viewport_size({"width": 1280, "height": 800})
    saved = tmp_path / "deal.json"
    with host.expect_download() as download:
        host.get_by_role("link", name="Download").click()
    download.value.save_as(saved)
    assert site.run("verify", str(saved)).stdout.startswith("OK")
    record = json.loads(saved.read_text())
    saved.write_text(json.dumps(record | {"values": ["", *record["values"][1:]]}))
    assert site.run("verify", str(saved), check=False).returncode == 1

    status = host.locator("#review-status")
    expect(host.locator("#review-progress")).to_be_hidden(timeout=150_000)
    host.locator("#review-plot button").last.click()
    expect(host.locator("#turn-note")).not_to_be_empty()
    verdict = status.inner_text()
    host.reload()
    expect(status).to_have_text(verdict)
    assert serious_violations(host) == []
