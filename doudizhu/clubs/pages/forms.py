"""The forms of a club's pages."""

from datetime import datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.auth.forms import NameField
from accounts.models import users
from cards_core.competition.duplicate import MOST_ROUNDS
from doudizhu.clubs import schemas
from doudizhu.clubs.models import Club, Member, Season
from doudizhu.events.entries import FEWEST_PLAYERS, MOST_PLAYERS
from doudizhu.events.models import MAX_NAME_LENGTH
from doudizhu.events.pages.forms import EventForm, count_field
from doudizhu.events.schemas import MOST_DEALS, on_one_line

_MOST_SCORE = 10**9


class TitleField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return on_one_line(super().to_python(value) or "")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [MinValueValidator(schemas.FIRST_DAY), MaxValueValidator(schemas.LAST_DAY)]


class TimeForm(forms.Form):
    day = DayField(label=_("Day"))
    hour = forms.TimeField(label=_("Hour"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    @property
    def starts(self) -> datetime:
        return datetime.combine(self.cleaned_data["day"], self.cleaned_data["hour"])


class NewClubForm(TimeForm):
    title = TitleField(label=_("Club name"), max_length=MAX_NAME_LENGTH)
    name = NameField(label=_("Your name"), max_length=users.MAX_NAME_LENGTH)
    day = DayField(label=_("First evening (optional)"), required=False)
    field_order = ["title", "name"]


class NameForm(forms.Form):
    name = NameField(label=_("Your name"), max_length=users.MAX_NAME_LENGTH)


class ScheduleForm(TimeForm):
    every_weeks = forms.TypedChoiceField(
        label=_("Repeat"),
        choices={
            1: _("Every week"),
            2: _("Every two weeks"),
            3: _("Every three weeks"),
            4: _("Every four weeks"),
            "": _("Just once"),
        },
        coerce=int,
        empty_value=None,
        required=False,
    )
    starts_with = forms.IntegerField(
        label=_("Players to start"),
        help_text=_(
            "From the hour on, it starts by itself once so many have checked in. "
            "Leave it empty to have an organiser start it."
        ),
        min_value=FEWEST_PLAYERS,
        max_value=MOST_PLAYERS,
        required=False,
    )
    rounds = count_field(pgettext_lazy("event", "Rounds"), MOST_ROUNDS)
    deals = count_field(_("Deals a round"), MOST_DEALS)
    duplicate = EventForm.base_fields["duplicate"]
    field_order = ["day", "hour", "rounds", "deals"]


class ResultsForm(forms.Form):
    date = DayField(label=_("Day"))
    text = forms.CharField(
        label=_("Names and scores"),
        help_text=_("One player to a line, such as “Mei 12”. You can paste from a spreadsheet."),
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        strip=False,
    )
    add_members = forms.BooleanField(label=_("Add new names as members"), required=False)


class SeasonForm(forms.ModelForm[Season]):
    best = forms.IntegerField(
        label=_("Evenings that count"),
        help_text=_("Each member’s best so many. Leave it empty to count them all."),
        min_value=1,
        max_value=schemas.MOST_COUNTING,
        required=False,
    )
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))

    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "best"]
        field_classes = {"name": TitleField}


class SettingsForm(forms.ModelForm[Club]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(z, z) for z in schemas.zone_names().values()]
    )

    class Meta:
        model = Club
        fields = ["name", "notice", "has_challenge", "needs_approval", "is_public", "time_zone"]
        field_classes = {"name": TitleField}
        widgets = {"notice": forms.Textarea({"rows": 3})}


class ReasonForm(forms.Form):
    reason = TitleField(label=_("Reason, which members will see"), max_length=200)


class CorrectionForm(ReasonForm):
    member = forms.Field()
    score = forms.FloatField(label=_("Score"), min_value=-_MOST_SCORE, max_value=_MOST_SCORE)
    is_void = forms.BooleanField(label=_("Void this result"), required=False)
    field_order = ["member", "score", "is_void"]


def member_field(club: Club, label: str, but: int = 0) -> "forms.ModelChoiceField[Member]":
    places = club.members.filter(claims=None).exclude(pk=but).exclude(name="")
    return forms.ModelChoiceField(places.order_by("name_key"), label=label)
