"""One player's time at a table: show it, take a key, send the action."""

import sys
from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.console import drawing, keyboard
from blackjack.console.language import gettext as _
from blackjack.console.service import Failure, Json, Refused, Service, word_notices

POLL_SECONDS = 0.5
_FIRST_BET = 10
_LONGEST_BET = 7


class Session:
    def __init__(self, service: Service, snapshot: Json) -> None:
        self._service = service
        self._snapshot = snapshot
        self._wallet = service.get("blackjack/wallet")
        self._routes = f"blackjack/games/{snapshot['code']}"
        self._last_bet = _FIRST_BET
        self._typed = ""
        self._notice = ""
        # What the room did to the player. It stays on show until their next key.
        self._told = ""

    def play(self, show: Callable[[RenderableType], None], *, is_live: bool) -> None:
        """Returns when the player asks to leave. A live screen is redrawn as the clock ticks."""
        shown, last_key = None, ""
        while True:
            if self._snapshot["seat"] is None:
                raise Failure(self._told or _("You no longer have a seat at this table."))
            clock = is_live and drawing.word_clock(self._snapshot["seconds_left"])
            lines = self._typed, self._told, self._notice, clock
            now = (self._snapshot["version"], self._wallet, lines)
            if now != shown:
                shown = now
                show(self._draw())
            if self._actions == ["dealer-play"] and self._act("dealer-play"):
                continue
            key = keyboard.read_key(POLL_SECONDS, wanted=bool(self._actions) or self._is_broke)
            if key == "q":
                return
            if not key:
                self._refresh()
                continue
            # In a script with a key on each line, the line's end is not the Enter that bets again.
            if not (key == "\n" and last_key.isalpha() and not sys.stdin.isatty()):
                self._press(key)
            last_key = key

    @property
    def _actions(self) -> list[str]:
        return list(self._snapshot["game"]["actions"])

    @property
    def _is_broke(self) -> bool:
        return bool(self._wallet["chips"] < self._snapshot["options"]["min_bet"])

    @property
    def _bet(self) -> str:
        """What has been typed, or else the last bet, as nearly as the limits allow."""
        options = self._snapshot["options"]
        most = min(options["max_bet"], int(self._wallet["chips"]))
        return self._typed or str(max(options["min_bet"], min(self._last_bet, most)))

    def _draw(self) -> RenderableType:
        clock = drawing.word_clock(self._snapshot["seconds_left"])
        return Group(
            drawing.draw_table(self._snapshot, self._wallet["chips"]),
            Text("  ".join(filter(None, [clock, self._told, self._notice])), style="yellow"),
            drawing.draw_prompt(self._snapshot, self._bet, can_refill=self._wallet["can_refill"]),
        )

    def _press(self, key: str) -> None:
        actions, self._told = self._actions, ""
        if "bet" in actions:
            self._press_while_betting(key)
        elif drawing.PLAY_KEYS.get(key) in actions:
            self._act(drawing.PLAY_KEYS[key])
        elif key in ("y", "n") and "insurance" in actions:
            self._act("insurance", take=key == "y")
        elif key == "c" and actions:
            if advice := self._attempt(self._service.get, f"{self._routes}/coach"):
                self._notice = drawing.word_advice(advice)
        elif key == "f" and self._wallet["can_refill"]:
            self._attempt(self._service.post, "blackjack/wallet/refill")
            self._refresh()

    def _press_while_betting(self, key: str) -> None:
        # A sign or a point is kept, to be refused: dropping it would turn 2.5 into 25.
        if key in "0123456789.-":
            self._typed = (self._typed + key)[:_LONGEST_BET]
        elif key in "\b\x7f":
            self._typed = self._typed[:-1]
        elif key == "\n":
            bet, self._typed = self._bet, ""
            if not bet.isdecimal():
                self._notice = _("A bet is a whole number of chips.")
            elif self._act("bet", amount=int(bet)):
                self._last_bet = int(bet)

    def _act(self, kind: str, **fields: object) -> bool:
        body = {"turn": self._snapshot["game"]["turn"], **fields}
        snapshot = self._attempt(
            lambda path: self._service.post(path, body), f"{self._routes}/{kind}"
        )
        self._refresh(snapshot)
        return snapshot is not None

    def _attempt(self, call: Callable[[str], Json], path: str) -> Json | None:
        """The reply, or None with the reason on show."""
        self._notice = ""
        try:
            return call(path)
        except Refused as refusal:
            self._notice = str(refusal)
            return None

    def _refresh(self, snapshot: Json | None = None) -> None:
        snapshot = snapshot or self._service.get(f"rooms/{self._snapshot['code']}")
        # A bet that is lost at another table allows a refill, and changes no balance.
        if snapshot["game"] != self._snapshot["game"] or self._is_broke:
            self._wallet = self._service.get("blackjack/wallet")
        self._notice = drawing.word_timeouts(self._snapshot, snapshot) or self._notice
        if word_notices(snapshot) != word_notices(self._snapshot):
            self._told = word_notices(snapshot) or self._told
        if snapshot["game"]["turn"] != self._snapshot["game"]["turn"]:
            self._typed = ""  # It was meant for a round that has been dealt.
        self._snapshot = snapshot
