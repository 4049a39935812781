"""For each route of the API, a state of the site in which it can succeed."""

from functools import partial

from tests.blackjack.seats import Seat, stack_on_site
from tests.harness import playing
from tests.harness.waiting import wait_until

_CHALLENGE_RECORD = "doudizhu/challenges/{code}/record"
_CLOSE_CHALLENGE = """
from django.utils import timezone
from doudizhu.challenges.models import Challenge
Challenge.objects.filter(code="{code}").update(closes_at=timezone.now(), due_at=timezone.now())
"""
_MARK_FIRST_ANSWER = """
from cards_core.doudizhu.review import Judgement
from doudizhu.models import Result, Review
deal = Result.objects.get(room__code="{code}")
turn = Judgement(0.3, better="", better_chance=0.6, reason="better_to_wait", facts={{}})
judged = [{{"index": 1, "judgement": turn._asdict()}}]
part = deal.parts.get(seat=(deal.record["landlord"] + 1) % 3)
Review.objects.create(part=part, turns=1, turns_done=1, judged=judged)
result = [deal.slug, part.seat]
"""


class Stage:
    """``player`` makes the calls. Each scene returns the parameters of its route's path."""

    def __init__(self, site, new_player):
        self.site, self.new_player = site, new_player
        self.player = new_player()
        self._seated = [self.player]

    def call(self, path, body=None, method="POST"):
        return playing.call(self.site, self.player, path, body, method)

    def start_game(self, game):
        room = self.call("rooms", {"game": game, "options": {"turn_seconds": None}})
        code = room["code"]
        if game == "blackjack":
            return code
        for _ in room["seats"][1:]:
            self._seated.append(self.new_player())
            playing.call(self.site, self._seated[-1], f"rooms/{code}/join")
        for player in self._seated:
            playing.act(self.site, player, code, "ready")
        return code

    def take_the_turn(self, code):
        """Becomes the player who is to act, and returns the turn."""
        game = playing.look(self.site, self._seated[0], code)["game"]
        self.player = self._seated[game.get("to_act") or 0]
        return game["turn"]

    def room(self):
        return {"code": self.call("rooms", {"game": "doudizhu"})["code"]}

    def first_lead(self):
        self._seated += [self.new_player(), self.new_player()]
        code = playing.start_doudizhu(self.site, self._seated)
        self.take_the_turn(code)
        return {"code": code}

    def finished_deal(self):
        path = self.first_lead()
        playing.finish_doudizhu(self.site, self._seated, path["code"])
        return path | {"number": 1}

    def mistake(self):
        code = self.finished_deal()["code"]
        slug, seat = self.site.python(_MARK_FIRST_ANSWER.format(code=code))
        self.player = self._seated[seat]
        return {"slug": slug, "index": 1}

    def blackjack(self, *, dealer="97", bet=True, stand=False):
        seat = Seat.on_site(self.site, self.player)
        stack_on_site(self.site, seat.start(), "88", dealer=dealer)
        if bet:
            seat.do("bet", amount=10)
        if stand:
            seat.do("stand")
        return {"code": seat.code}

    def puzzle(self):
        self.call("doudizhu/puzzles/run")
        return {"kind": "run"}

    def event(self, *actions):
        body = {"rounds": 2, "deals": 1, "duplicate": True}
        event = self.call("doudizhu/events", body)
        for _ in range(2 if "join" in actions else 0):
            playing.call(self.site, self.new_player(), f"doudizhu/events/{event['code']}/join")
        for action in actions:
            self.call(f"doudizhu/events/{event['code']}/{action}")
        return {"code": event["code"]}

    def entrant(self):
        path, other = self.event(), self.new_player()
        playing.call(self.site, other, f"doudizhu/events/{path['code']}/join")
        return path | {"user_id": other.id}

    def event_table(self):
        path = self.event("join", "start")
        return path | {"room": self.call(f"doudizhu/events/{path['code']}", method="GET")["room"]}

    def break_between_rounds(self):
        path = self.event_table()
        event = f"doudizhu/events/{path['code']}"
        self.call(f"{event}/tables/{path['room']}/end")
        wait_until(lambda: self.call(event, method="GET")["next_round_in"], 60, "the round's end")
        return {"code": path["code"]}

    def challenge(self):
        return {"code": self.call("doudizhu/challenges", {"deals": 1})["code"]}

    def closed_challenge(self):
        path = self.challenge()
        self.site.python(_CLOSE_CHALLENGE.format(**path))
        record = partial(self.site.api, self.player, "GET", _CHALLENGE_RECORD.format(**path))
        wait_until(lambda: record().is_success, 120, "the challenge's last results")
        return path

    def club(self):
        return {"code": self.call("doudizhu/clubs", {"name": "Friday cards"})["code"]}

    def club_member(self):
        path, self.player = self.club(), self.new_player()
        self.call(f"doudizhu/clubs/{path['code']}/join")
        return path


def _event_after(*actions):
    return lambda stage: stage.event(*actions)


# By operation. The others need nothing.
SCENES = {
    **dict.fromkeys(["GetRoom", "JoinRoom", "Act"], Stage.room),
    **dict.fromkeys(["Plays", "Hints"], Stage.first_lead),
    **dict.fromkeys(["GetDeal", "ReviewDeal"], Stage.finished_deal),
    **dict.fromkeys(["OpenPuzzle", "GetPuzzle", "ActOnPuzzle"], Stage.puzzle),
    **dict.fromkeys(["GetEvent", "JoinEvent", "AddRound"], Stage.event),
    **dict.fromkeys(["LeaveEvent", "StartEvent"], _event_after("join")),
    **dict.fromkeys(["PauseEvent", "MakeLastRound", "FinishEvent"], _event_after("join", "start")),
    "ResumeEvent": _event_after("join", "start", "pause"),
    "RemoveFromEvent": Stage.entrant,
    "RetryMistake": Stage.mistake,
    "EndTable": Stage.event_table,
    **dict.fromkeys(["StartNextRound", "GetEventRecord"], Stage.break_between_rounds),
    **dict.fromkeys(["GetChallenge", "PlayChallenge"], Stage.challenge),
    "GetChallengeRecord": Stage.closed_challenge,
    **dict.fromkeys(["GetClub", "JoinClub", "GetClubCalendar"], Stage.club),
    **dict.fromkeys(["ScheduleClub", "AddSeason", "AddResults"], Stage.club),
    "LeaveClub": Stage.club_member,
    "StartPlayer": partial(Stage.blackjack, bet=False),
    "Insurance": partial(Stage.blackjack, dealer="A7"),
    **dict.fromkeys(
        ["GetNextCard", "Stand", "Double", "Split", "Surrender", "Coach"], Stage.blackjack
    ),
    **dict.fromkeys(["DealerPlay", "Review"], partial(Stage.blackjack, stand=True)),
}
