"""Plays each game to its end on a real site, over HTTP and as simply as the rules allow."""

import uuid

import httpx

from tests.harness.waiting import wait_until


def call(site, player, path, body=None, method="POST"):
    """An API call that must work. It waits out the limit on actions a second."""
    responses = []

    def is_answered():
        responses.append(site.api(player, method, path, body))
        return responses[-1].status_code != 429

    wait_until(is_answered, what="the rate limit to pass")
    assert responses[-1].status_code == 200, responses[-1].text
    return responses[-1].json()


def act(site, player, code, kind, **fields):
    return call(
        site, player, f"rooms/{code}/actions", {"id": uuid.uuid4().hex, "type": kind, **fields}
    )


def look(site, player, code):
    return call(site, player, f"rooms/{code}", method="GET")


def start_doudizhu(site, players, **options):
    """Returns the code of a room with no clock, whose first deal has a landlord."""
    room = {"game": "doudizhu", "options": {"turn_seconds": None, **options}}
    code = call(site, players[0], "rooms", room)["code"]
    for player in players[1:]:
        call(site, player, f"rooms/{code}/join")
    for player in players:
        act(site, player, code, "ready")
    game = look(site, players[0], code)["game"]
    act(site, players[game["to_act"]], code, "bid", turn=game["turn"], points=3)
    return code


def finish_doudizhu(site, players, code):
    """The landlord leads each rank in turn, and the farmers pass. Returns the scores."""
    landlord = look(site, players[0], code)["game"]["landlord"]
    while (game := look(site, players[landlord], code)["game"])["phase"] != "finished":
        if game["to_act"] == landlord:
            cards = [card for card in game["hand"] if card[0] == game["hand"][0][0]]
            act(site, players[landlord], code, "play", turn=game["turn"], cards=cards)
        else:
            act(site, players[game["to_act"]], code, "pass", turn=game["turn"])
    return game["scores"]


def blackjack_round(site, player, code=None):
    """Bets and stands. Returns the last snapshot."""
    code = code or call(site, player, "blackjack/games")["code"]
    table = f"blackjack/games/{code}"
    snapshot = call(site, player, f"{table}/bet", {"amount": 1})
    if snapshot["game"]["phase"] == "insurance":
        snapshot = call(site, player, f"{table}/insurance", {"take": False})
    if snapshot["game"]["phase"] == "playing":
        call(site, player, f"{table}/stand")
    return call(site, player, f"{table}/dealer-play")


def solitaire_game(site, player):
    """Fills the grid in order. Returns the game's path."""
    with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as visitor:
        visitor.cookies["sessionid"] = player.session
        visitor.get("/solitaire/").raise_for_status()
        visitor.headers["X-CSRFToken"] = visitor.cookies["cardsite_csrf"]
        path = visitor.post("/solitaire/new/").headers["Location"]
        for turn in range(25):
            visitor.post(f"{path}place/", json={"turn": turn, "square": turn}).raise_for_status()
    return path
