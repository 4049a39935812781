"""The options of a Dou Dizhu room, the named sets of house rules, and their wording."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import Field

from accounts.models import User
from cards_core.doudizhu.deal import Bidding
from cards_core.doudizhu.variants import VariantName
from cardsite.lib import jokers
from cardsite.lobby import games
from cardsite.lobby.games import Option, Preset
from cardsite.lobby.options import remembered
from cardsite.lobby.schemas import TurnOptions


def _usual_big_joker() -> Literal["black", "red"]:
    return "red" if settings.CARDSITE_BIG_JOKER == "red" else "black"


class Options(TurnOptions):
    variant: VariantName = Field("classic", description="The rules, and so the number of seats.")
    bidding: Bidding = Field(
        "points", description="Bids of 1 to 3 points, or call and rob. Two players always rob."
    )
    doubling: bool = Field(
        False, description="Each farmer may double their stake, and the landlord redouble."
    )
    landlord_double: bool = Field(
        False, description="With `doubling`, the landlord may double even if no farmer has."
    )
    open_hand: bool = Field(
        False, description="The landlord may play face up, for twice the stake."
    )
    counter: bool = Field(False, description="Pages count the cards that are still unseen.")
    hints: bool = Field(True, description="With hints off, deals between members are rated.")
    big_joker: Literal["black", "red"] = Field(
        default_factory=_usual_big_joker,
        description="The colour in which pages draw `BJ`. The default is the site's.",
    )
    match_deals: Annotated[int, Field(ge=1, le=50)] | None = Field(
        None, description="How many deals make a match, from 1 to 50; `null` for no match."
    )


VARIANT_NAMES = {
    "classic": pgettext_lazy("Dou Dizhu variant", "Classic"),
    "wild": _("Wild cards"),
    "no_shuffle": _("No shuffle"),
    "four": _("Four players"),
    "two": _("Two players"),
}
_VARIANT_LINES = {
    "classic": _("Three players and one deck."),
    "wild": _("One rank is drawn, and its cards can stand for any other."),
    "no_shuffle": _("Cards come in clumps, so there are many more bombs."),
    "four": _("Two decks, and one landlord against three farmers."),
    "two": _("One against one. The farmer may win with a few cards left."),
}
_BIDDING = {"points": _("Points bidding"), "rob": _("Call and rob")}
_JOKERS = {"black": _("Black joker is big"), "red": _("Red joker is big")}
_MATCHES = {
    None: _("Deal after deal"),
    3: _("3 deals"),
    6: _("6 deals"),
    9: _("9 deals"),
    12: _("12 deals"),
}

FIELDS = (
    Option("variant", _("Variant"), VARIANT_NAMES, lines=_VARIANT_LINES),
    Option("bidding", _("Bidding"), _BIDDING),
    Option("match_deals", _("Match"), _MATCHES),
    Option("big_joker", _("Jokers"), _JOKERS),
    Option("doubling", _("Doubling")),
    Option(
        "landlord_double",
        _("The landlord may always double"),
        help=_("With doubling on, even when no farmer has doubled."),
    ),
    Option(
        "open_hand",
        _("Open hand"),
        help=_("The landlord may play with their cards face up, for twice the stake."),
    ),
    Option("counter", _("Card counter")),
    Option("hints", _("Hints"), help=_("With hints off, deals between members are rated.")),
)

#: The options that make a set of house rules. The others belong to one game, such as its clock.
HOUSE_RULES = ("bidding", "doubling", "landlord_double", "open_hand", "counter", "big_joker")
_APP_STYLE = {
    "bidding": "rob",
    "doubling": True,
    "landlord_double": True,
    "counter": True,
    "big_joker": "red",
}
_TRADITIONAL = Preset(_("Traditional"), _("Bid 1 to 3 points, with 30 seconds a turn."), {})
_APPS = Preset(
    _("App-style"), _("Call and rob, doubling, a card counter, red big joker."), _APP_STYLE
)
_FAMILY = Preset(_("Family"), _("App-style, with no clock."), _APP_STYLE | {"turn_seconds": None})
PRESETS = (_TRADITIONAL, _APPS, _FAMILY)

#: How each house rule is worded, by its value, where a room departs from its named set.
_DEPARTURES: dict[str, Mapping[Any, StrOrPromise]] = {
    "doubling": {True: _("Doubling"), False: _("No doubling")},
    "landlord_double": {
        True: _("The landlord may always double"),
        False: _("The landlord may only redouble"),
    },
    "open_hand": {True: _("Open hand")},
    "counter": {True: _("Card counter"), False: _("No card counter")},
    "big_joker": _JOKERS,
}


def first_offered() -> dict[str, Any]:
    """Someone who reads Chinese expects the apps' rules, unless the site has chosen its joker."""
    return Options.model_validate(_APP_STYLE if jokers.is_red_by_custom() else {}).model_dump()


def house_rules(user: User | AnonymousUser) -> dict[str, Any]:
    """The rules of every game that this person starts: those that they last chose for a room."""
    chosen = remembered(user, games.named("doudizhu"))
    return {name: chosen[name] for name in HOUSE_RULES}


def name_rules(options: Mapping[str, Any]) -> list[str]:
    """The name of the house rules, followed by each way in which these differ from it."""
    preset = _APPS if options["bidding"] == "rob" else _TRADITIONAL
    usual = Options.model_validate(preset.options).model_dump()
    departures = [
        wording[options[name]]
        for name, wording in _DEPARTURES.items()
        if options[name] != usual[name] and (name != "landlord_double" or options["doubling"])
    ]
    return [str(phrase) for phrase in (preset.label, *departures)]


def describe(options: Mapping[str, Any]) -> list[str]:
    deals = options["match_deals"]
    match = ngettext("Match of %(count)s deal", "Match of %(count)s deals", deals or 0)
    phrases = [
        options["variant"] != "classic" and VARIANT_NAMES[options["variant"]],
        *name_rules(options),
        deals and match % {"count": deals},
        not options["hints"] and gettext("No hints"),
    ]
    return [str(phrase) for phrase in phrases if phrase]
