"""Two people find the two-player game, and play it while a third waits on the bench."""

from playwright.sync_api import expect

from tests.browser import doudizhu_table as table
from tests.harness import playing
from tests.harness.browsers import DESKTOP, PHONE, serious_violations


def test_two_people_are_offered_the_game_and_the_farmer_wins_by_the_allowance(
    site, visit, new_player
):
    players = [new_player(), new_player()]
    pages = host, _ = table.seated(site, visit, players, [PHONE, DESKTOP], {"hints": False})
    host.get_by_role("button", name="Play with two").click()
    expect(pages[1].locator("#between")).to_contain_text("Two players")
    expect(host.locator("#ready")).to_have_text("Not ready")
    pages[1].click("#ready")

    landlord = table.next_to_act(pages)
    farmer = next(page for page in pages if page is not landlord)
    for page, key in (landlord, "call"), (farmer, "rob"), (landlord, "rob"), (farmer, "pass"):
        page.click(f"[data-key={key}]")
    for page in pages:
        expect(page.locator("#allowance")).to_have_text("The farmer wins with 3 cards left")
        expect(page.locator(".player-goal")).to_have_text("14 to go")
    assert serious_violations(host) == []

    # The landlord leads a low card whenever they must, and the farmer plays one card at a time.
    code = host.url.split("/")[-2]
    while not (game := playing.look(site, players[0], code)["game"])["result"]:
        player = players[game["to_act"]]
        hand = playing.look(site, player, code)["game"]["hand"]
        is_landlord = game["to_act"] == game["landlord"]
        if game["to_beat"] and is_landlord:
            playing.act(site, player, code, "pass", turn=game["turn"])
        else:
            card = hand[-1] if is_landlord else hand[0]
            playing.act(site, player, code, "play", turn=game["turn"], cards=[card])
    expect(landlord.locator("#between-title")).to_have_text("The farmer wins")
    expect(farmer.locator(".scores [aria-current] playing-card")).to_have_count(3)
    expect(farmer.locator(".scores [aria-current] strong")).to_have_text("+8")
    for page in pages:
        expect(page.locator(".verdict")).to_have_attribute("data-verdict", "fair")


def test_someone_who_got_ready_and_was_benched_is_not_told_of_another_device(
    site, visit, new_player
):
    players = [new_player() for _ in range(3)]
    [page] = table.seated(site, visit, players[:1], [PHONE], {"variant": "two"})
    code = page.url.split("/")[-2]
    playing.act(site, players[1], code, "join")
    playing.act(site, players[2], code, "join", bench=True)
    page.click("#ready")
    table.wait_until(lambda: playing.look(site, players[1], code)["seats"][0]["ready"])
    playing.act(site, players[0], code, "swap", seat=0, user_id=players[2].id)
    seated = [players[2], players[1]]
    for player in seated:
        playing.act(site, player, code, "ready", value=player.name)
    for kind in "call", "pass":
        game = playing.look(site, players[1], code)["game"]
        playing.act(site, seated[game["to_act"]], code, kind, turn=game["turn"])
    playing.finish_doudizhu(site, seated, code)
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "consistent")
