"""The form that opens a challenge: its length, and the rules folded away."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from cards_core.competition.field import MOST_DEALS
from cardsite.lobby import games
from cardsite.lobby.options import OptionsForm
from doudizhu.challenges.opening import FIXED_OPTIONS
from doudizhu.challenges.schemas import MOST_DAYS
from doudizhu.options import house_rules


def _choice(label: Any, values: tuple[int, ...], initial: int) -> forms.TypedChoiceField:
    choices = [(each, each) for each in values]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=forms.RadioSelect
    )


class LengthForm(forms.Form):
    deals = _choice(pgettext_lazy("how many", "Deals"), (1, 3, 6, 9, MOST_DEALS), 6)
    days = _choice(_("Days to play them in"), (1, 3, 7, 14, MOST_DAYS), 7)


def options_form(user: User | AnonymousUser, data: Mapping[str, Any] | None = None) -> OptionsForm:
    game = games.named("doudizhu")
    form = OptionsForm(game, game.default_options | house_rules(user), data)
    for name in (*FIXED_OPTIONS, "rotation"):
        del form.fields[name]
    return form
