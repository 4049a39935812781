"""The real bots on a real site, which has no search workers to spare and is killed in mid-deal."""

from concurrent.futures import ThreadPoolExecutor

from tests.harness.playing import act, call, look
from tests.harness.waiting import wait_until


def play_lowest_cards(site, player, code, turns=1000):
    room = call(site, player, f"doudizhu/challenges/{code}/play")["room"]
    if not look(site, player, room)["game"]:
        act(site, player, room, "ready")

    def stop_or_move():
        game = look(site, player, room)["game"]
        if game["phase"] == "finished" or game["turn"] >= turns:
            return game
        if "pass" in game["actions"]:
            act(site, player, room, "pass", turn=game["turn"])
        elif game["actions"]:
            act(site, player, room, "play", turn=game["turn"], cards=game["hand"][-1:])
        return None

    return wait_until(stop_or_move, 240, "the bots")


def test_the_same_play_gets_the_same_game_through_a_crash(start_site, postgres):
    site = start_site(CARDSITE_BOT_PAUSE_MS="0", DATABASE_URL=postgres.new_database())
    mei, bo = site.players("mei", "bo")
    code = call(site, mei, "doudizhu/challenges", {"deals": 1})["code"]
    with ThreadPoolExecutor(4) as pool:
        taps = pool.map(lambda _: call(site, bo, f"doudizhu/challenges/{code}/play"), range(4))
        assert len({each["room"] for each in taps}) == 1
    first = play_lowest_cards(site, mei, code)
    play_lowest_cards(site, bo, code, turns=6)
    site.kill()
    site.start()
    second = play_lowest_cards(site, bo, code)
    assert (first["bids"], first["history"]) == (second["bids"], second["history"])

    def known():
        seen = call(site, bo, f"doudizhu/challenges/{code}", method="GET")
        return seen["results"][0]["percent"] is not None and seen

    assert [line["place"] for line in wait_until(known, 240, "par")["standings"]] == [1, 1]
