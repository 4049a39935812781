"""The form that opens an event: its own few choices, and a room's options folded away."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User, users
from cards_core.competition.duplicate import MOST_ROUNDS
from cardsite.lobby import games
from cardsite.lobby.options import OptionsForm
from doudizhu.events.models import MAX_NAME_LENGTH
from doudizhu.events.schemas import MOST_DEALS

_NOT_FOR_EVENTS = ("match_deals", "rotation", "public")


def count_field(label: Any, most: int) -> forms.TypedChoiceField:
    choices = [(each, each) for each in range(1, most + 1)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=3)


class EventForm(forms.Form):
    # ``admits_guests`` reads this one.
    name = forms.CharField(label=_("Your name"), max_length=users.MAX_NAME_LENGTH)
    title = forms.CharField(label=_("Title (optional)"), max_length=MAX_NAME_LENGTH, required=False)
    rounds = count_field(pgettext_lazy("event", "Rounds"), MOST_ROUNDS)
    deals = count_field(_("Deals a round"), MOST_DEALS)
    duplicate = forms.BooleanField(
        label=_("Duplicate: take the luck out"),
        help_text=_(
            "Every table gets the same cards, and you score against those who held yours. "
            "It needs two tables or more."
        ),
        required=False,
    )
    plays = forms.BooleanField(label=_("I am playing too"), required=False, initial=True)

    def __init__(self, user: User | AnonymousUser, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        if user.is_authenticated:
            del self.fields["name"]


def options_form(
    data: Mapping[str, Any] | None = None, last: Mapping[str, Any] | None = None
) -> OptionsForm:
    game = games.named("doudizhu")
    form = OptionsForm(game, game.first_options() | dict(last or {}), data)
    for name in _NOT_FOR_EVENTS:
        del form.fields[name]
    form.fields["hints"].help_text = ""
    form.fields["spectators"].help_text = _("Nobody can watch a table of a duplicate event.")
    return form
