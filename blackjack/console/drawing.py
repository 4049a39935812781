"""Draws a snapshot: cards, totals, results and the keys that work now."""

import math

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.console.language import gettext as _
from blackjack.console.language import ngettext
from blackjack.console.service import Json
from blackjack.wording import OUTCOMES, describe_rules

PLAY_KEYS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_ACTION_NAMES = {
    "hit": _("Hit"),
    "stand": _("Stand"),
    "double": _("Double"),
    "split": _("Split"),
    "surrender": _("Surrender"),
    "insure": _("Take insurance"),
    "decline": _("No insurance"),
}


def draw_table(snapshot: Json, chips: float) -> RenderableType:
    """The round in play or, while bets are taken, the one before."""
    game = snapshot["game"]
    heading = _("Blackjack · table %(code)s · your chips: %(chips)s")
    parts: list[RenderableType] = [
        Text(heading % {"code": snapshot["code"], "chips": f"{chips:,}"}, style="bold green"),
        Text(" · ".join(describe_rules(snapshot["options"], _, ngettext)), style="dim"),
    ]
    shown = game["last_round"] if game["phase"] == "betting" else game
    if shown:
        hole = [None] if len(shown["dealer"]) == 1 else []
        total = _total(shown["dealer_total"], shown["dealer_soft"] and bool(hole))
        parts += [Text(f"{_('Dealer')}  {total}"), _cards(shown["dealer"] + hole)]
        hands = [
            _hand(snapshot, hand, active=index == shown.get("active_hand"))
            for index, hand in enumerate(shown["hands"])
            if not hand["former"]
        ]
        parts.append(Columns(hands, padding=(0, 3)))
    return Group(*parts)


def draw_prompt(snapshot: Json, bet: str, *, can_refill: bool) -> Text:
    """What the player can do now, or whom they are waiting for."""
    game, options = snapshot["game"], snapshot["options"]
    leave = ("Q", _("Leave"))
    if "bet" in game["actions"]:
        limits = {"least": options["min_bet"], "most": options["max_bet"]}
        keys = _keys(("0-9", _("Amount")), ("Enter", _("Bet")), leave)
        return keys + Text("\n" + _("Your bet, %(least)d to %(most)d:") % limits + f" {bet}")
    if can_refill:
        return _keys(("F", _("Refill your chips")), leave)
    if "insurance" in game["actions"]:
        answers = [("Y", _ACTION_NAMES["insure"]), ("N", _ACTION_NAMES["decline"])]
        return _keys(*answers, ("C", _("Coach")), leave)
    plays = [(key.upper(), kind) for key, kind in PLAY_KEYS.items() if kind in game["actions"]]
    if plays:
        return _keys(*((key, _ACTION_NAMES[kind]) for key, kind in plays), ("C", _("Coach")), leave)
    return Text(_waiting_for(snapshot) + "  ", style="dim") + _keys(leave)


def word_clock(seconds_left: float | None) -> str:
    if seconds_left is None:
        return ""
    return _("Time left: %(seconds)d s") % {"seconds": math.ceil(seconds_left)}


def word_timeouts(before: Json, after: Json) -> str:
    """Which other players have run out of time between two snapshots."""
    late = [
        _("%(name)s ran out of time.") % {"name": seat["name"]}
        for index, (earlier, seat) in enumerate(zip(before["seats"], after["seats"], strict=True))
        if earlier and seat and seat["timeouts"] > earlier["timeouts"] and index != after["seat"]
    ]
    return " ".join(late)


def word_advice(advice: Json) -> str:
    ranked = sorted(advice["values"].items(), key=lambda item: -item[1])
    values = ", ".join(f"{_ACTION_NAMES[kind]} {value:+.3f}" for kind, value in ranked)
    words = {"action": _ACTION_NAMES[advice["best"]], "values": values}
    return _("The coach says: %(action)s. Worth, in bets: %(values)s") % words


def _waiting_for(snapshot: Json) -> str:
    game = snapshot["game"]
    if game["to_act"] is not None:
        return _("%(name)s is playing…") % {"name": _name(snapshot, game["to_act"])}
    if game["phase"] == "dealer":
        return _("The dealer is playing…")
    if game["phase"] != "insurance" and not any(
        hand["seat"] == snapshot["seat"] and hand["net"] is None for hand in game["hands"]
    ):
        return _("You have too few chips for this table.")
    return _("Waiting for the other players…")


def _keys(*keys: tuple[str, str]) -> Text:
    return Text("  ").join(Text.assemble((f"[{key}]", "bold"), f" {name}") for key, name in keys)


def _name(snapshot: Json, seat: int) -> str:
    if seat == snapshot["seat"]:
        return _("You")
    player = snapshot["seats"][seat]
    return str(player["name"]) if player else _("Seat %(number)d") % {"number": seat + 1}


def _total(total: int, soft: bool) -> str:
    return f"{total - 10}/{total}" if soft and total < 21 else str(total)


def _hand(snapshot: Json, hand: Json, *, active: bool) -> RenderableType:
    can_draw = not (hand["done"] or hand["outcome"])
    title = f"{_name(snapshot, hand['seat'])}  {_total(hand['total'], hand['soft'] and can_draw)}"
    footer = Text(_("Bet %(chips)s") % {"chips": hand["bet"]})
    if hand["insurance"]:
        footer.append("\n" + _("Insurance %(chips)s") % {"chips": hand["insurance"]})
    if hand["outcome"]:
        colour = "green" if hand["net"] > 0 else "red" if hand["net"] < 0 else "yellow"
        why = _(OUTCOMES.get(hand["outcome"]) or str(hand["outcome"]))
        footer.append(f"\n{why} {hand['net']:+}", style=colour)
    heading = Text(f"▶ {title}", style="bold yellow") if active else Text(title)
    return Group(heading, _cards(hand["cards"]), footer)


def _cards(cards: list[str | None]) -> Text:
    """Cards side by side; None is one that lies face down."""
    faces = Text()
    for card in cards:
        face = f"{card[0].replace('T', '10')}{_SUIT_SIGNS[card[1]]}".rjust(3) if card else "░░░"
        style = "blue" if not card else "bold red" if card[1] in "HD" else "bold"
        faces += Text.assemble("│", (face, style), "│")
    return Text("╭───╮" * len(cards) + "\n") + faces + Text("\n" + "╰───╯" * len(cards))
