"""A room's options as people see them: a form, a summary, and what a host chose last time."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from accounts import guests
from accounts.models import User
from cards_core import Refusal
from cardsite import errors
from cardsite.live import database
from cardsite.lobby import games, schemas
from cardsite.lobby.games import Game, Option
from cardsite.lobby.models import HostOptions
from cardsite.lobby.table import Table

_PUBLIC = Option("public", _("List it on the home page, for anyone to join"))
_SPECTATORS = Option("spectators", _("Let people with the link watch"))
_GUESTS = Option("guests", _("Let guests join, without an account"))
_ROTATION = Option(
    "rotation",
    _("When people wait on the bench"),
    {
        "turns": _("Everybody sits out in turn"),
        "loser": _("The loser sits out"),
        "host": _("The host swaps players"),
    },
)


def _clock_text(seconds: int | None) -> str:
    if seconds is None:
        return gettext("No clock")
    return gettext("%(seconds)s seconds a turn") % {"seconds": seconds}


def describe(table: Table[Any]) -> list[str]:
    return describe_options(games.of(table), table.options)


def describe_options(game: Game[Any], options: Mapping[str, Any]) -> list[str]:
    phrases = [*game.describe(options), _clock_text(options["turn_seconds"])]
    return phrases if options["guests"] else [*phrases, gettext("Members only")]


def defaults(game: Game[Any]) -> dict[str, Any]:
    return game.options_model().model_dump()


def remembered(user: User | AnonymousUser, game: Game[Any]) -> dict[str, Any]:
    last = HostOptions.objects.filter(user_id=user.pk or 0, game=game.name).first()
    return defaults(game) | last.options if last else game.first_options()


def from_query(game: Game[Any], query: Mapping[str, str]) -> dict[str, Any]:
    """The options that a link to the form asks for, as in ``?hints=off&variant=wild``."""
    asked = {name: query[name] for name in game.options_model.model_fields if name in query}
    try:
        return game.options_model.model_validate(asked, strict=False).model_dump(include={*asked})
    except ValidationError as error:
        raise errors.from_validation(error) from None


def remember(user: User, game: Game[Any], options: Mapping[str, Any]) -> None:
    store = HostOptions.objects.update_or_create
    database.write_from_thread(store, {"options": options}, user=user, game=game.name)


class OptionsForm(forms.Form):
    """The game's fields between the lobby's own. A list's values are JSON, to keep their types."""

    def __init__(
        self, game: Game[Any], current: Mapping[str, Any], data: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data, label_suffix="")
        self.game = game
        self.current = current
        clocks = {seconds: _clock_text(seconds) for seconds in (15, 30, 60, 120, None)}
        clocks.setdefault(current["turn_seconds"], _clock_text(current["turn_seconds"]))
        clock = Option("turn_seconds", _("Clock"), clocks)
        rotation = [_ROTATION] if game.has_bench else []
        for_guests = [_GUESTS] if guests.are_allowed() else []
        for option in (*game.option_fields, clock, *rotation, _SPECTATORS, *for_guests, _PUBLIC):
            self.fields[option.name] = _field(option, current[option.name])

    def main_choices(self) -> list[dict[str, Any]]:
        """The options that are not folded away, each with its choices and their lines."""
        return [
            {
                "field": self[option.name],
                "choices": [
                    {"value": json.dumps(value), "label": label, "line": option.lines[value]}
                    for value, label in (option.choices or {}).items()
                ],
            }
            for option in self.game.option_fields
            if option.lines
        ]

    def folded_fields(self) -> list[forms.BoundField]:
        main = {option.name for option in self.game.option_fields if option.lines}
        return [field for field in self if field.name not in main]

    def presets(self) -> list[dict[str, Any]]:
        """Each preset with all its values. It leaves alone the options that no preset names."""
        named = {name for preset in self.game.presets for name in preset.options}
        usual = {name: value for name, value in defaults(self.game).items() if name in named}
        return [
            {"label": each.label, "help": each.help, "values": json.dumps(usual | {**each.options})}
            for each in self.game.presets
        ]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        given = {name: value for name, value in self.cleaned_data.items() if value != ""}
        try:
            chosen = schemas.parse(self.game.options_model, {**self.current, **given})
        except Refusal as refusal:
            raise forms.ValidationError(errors.message(refusal)) from None
        return chosen.model_dump()


def _field(option: Option, value: Any) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "help_text": option.help}
    if option.choices is not None:
        labels = option.choices
        if value not in labels:  # A program may have chosen one that the form does not offer.
            labels = {value: str(value), **labels}
        choices = [(json.dumps(key), label) for key, label in labels.items()]
        return forms.TypedChoiceField(
            choices=choices, coerce=json.loads, initial=json.dumps(value), required=False, **common
        )
    if isinstance(value, bool):
        return forms.BooleanField(required=False, initial=value, **common)
    return forms.IntegerField(initial=value, **common)
