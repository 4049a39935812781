"""The pages whose forms change a club: its schedule, results, seasons, members and settings."""

from collections.abc import Callable
from typing import Any

from django import forms as django_forms
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.logins import Caller
from accounts.views.access import PlayerRequest
from cards_core import Refusal
from doudizhu.clubs import changes, members, results, schedule, seasons
from doudizhu.clubs.models import Club, Result, Season
from doudizhu.clubs.pages import forms
from doudizhu.clubs.pages.overview import Overview, row_of
from doudizhu.clubs.pages.views import club_page, posted, show, submit
from doudizhu.clubs.schemas import PastedResults, Schedule
from doudizhu.events.pages.forms import options_form


def _organise(
    request: PlayerRequest,
    seen: Overview,
    form: django_forms.BaseForm,
    edit: Callable[[Club], object],
    then: Any = None,
) -> HttpResponse | None:
    """Makes a valid form's change, and goes on to ``then`` or to the club."""

    def save() -> HttpResponse:
        changes.organise(seen.club, Caller.of(request.user), edit)
        return redirect(then or seen.club)

    if form.is_bound and not seen.is_organiser:
        raise Refusal("not_club_organiser")
    return submit(form, save)


@club_page("organiser")
def set_schedule(request: PlayerRequest, seen: Overview) -> HttpResponse:
    club = seen.club
    coming = [
        each.astimezone(club.zone).date() for each in schedule.times_after(club, timezone.now())
    ]
    initial = club.format | {
        "day": next(iter(coming), None),
        "hour": club.hour or "19:00",
        "every_weeks": club.every_weeks if club.hour else 1,
        "starts_with": club.starts_with,
    }
    form = forms.ScheduleForm(posted(request), initial=initial)
    options = options_form(posted(request), club.format["options"])
    options.fields.pop("guests", None)

    def edit(locked: Club) -> None:
        chosen = {k: v for k, v in form.cleaned_data.items() if k in Schedule.model_fields}
        asked = Schedule(starts=form.starts, options=options.cleaned_data, **chosen)
        schedule.set_schedule(locked, asked)

    done = options.is_valid() and _organise(request, seen, form, edit)
    return done or show(request, seen, "schedule", form=form, options=options)


@club_page("organiser")
def add_results(request: PlayerRequest, seen: Overview) -> HttpResponse:
    today = timezone.localdate(timezone=seen.club.zone)
    form = forms.ResultsForm(posted(request), initial={"date": today})

    def save() -> HttpResponse:
        results.paste(seen.club, Caller.of(request.user), PastedResults(**form.cleaned_data))
        return redirect(seen.club.evenings.filter(kind="cards").latest("pk"))

    return submit(form, save) or show(request, seen, "form", form=form, title=_("Enter results"))


@club_page("look")
def evening(request: PlayerRequest, seen: Overview, pk: int) -> HttpResponse:
    """A played one shows its results, and can be voided. A coming one can be moved."""
    found = row_of(seen.club.evenings.all(), pk)
    if found.scored_at is None:
        local = found.starts_at.astimezone(seen.club.zone)
        time = forms.TimeForm(posted(request), initial={"day": local.date(), "hour": local.time()})

        def move(club: Club) -> None:
            schedule.move(club, row_of(club.evenings.all(), pk), time.starts)

        done = _organise(request, seen, time, move)
        return done or show(request, seen, "coming_evening", evening=found, form=time)

    form = forms.ReasonForm(posted(request))

    def void(club: Club) -> None:
        by, reason = club.member(request.user.pk), form.cleaned_data["reason"]
        results.void_evening(club, row_of(club.evenings.all(), pk), by, reason)

    rows = found.results.select_related("member", "played_by")
    return _organise(request, seen, form, void, found) or show(
        request,
        seen,
        "evening",
        evening=found,
        results=rows.order_by(F("percent").desc(nulls_last=True), "pk"),
        corrections=found.corrections.select_related("by", "result__played_by").order_by("pk"),
        form=form,
    )


@club_page("organiser")
def correct(request: PlayerRequest, seen: Overview, pk: int) -> HttpResponse:
    rows = Result.objects.filter(evening__club=seen.club)
    result = row_of(rows, pk)
    score = int(result.score) if result.score.is_integer() else result.score
    initial = {"member": result.member_id, "score": score, "is_void": result.percent is None}
    form = forms.CorrectionForm(posted(request), initial=initial)
    form.fields["member"] = forms.member_field(seen.club, _("Player"))
    form.fields["member"].required = False  # A deleted player's can be left as it is.

    def edit(club: Club) -> None:
        chosen, by, locked = form.cleaned_data, club.member(request.user.pk), row_of(rows, pk)
        member = chosen["member"] and row_of(club.members.all(), chosen["member"].pk)
        new = results.Score(member.pk if member else locked.member_id, chosen["score"])
        results.correct(club, locked, by, chosen["reason"], new, is_void=chosen["is_void"])

    done = _organise(request, seen, form, edit, result.evening)
    return done or show(request, seen, "form", form=form, title=_("Correct a result"))


@club_page("organiser")
def edit_season(request: PlayerRequest, seen: Overview, pk: int | None = None) -> HttpResponse:
    season = Season() if pk is None else row_of(seen.club.seasons.all(), pk)
    form = forms.SeasonForm(posted(request), instance=season)
    if _organise(request, seen, form, lambda club: seasons.save(club, season)):
        return redirect(
            reverse("clubs:season", args=[seen.club.code], query={"season": season.key})
        )
    title = _("Change the season") if pk else _("Add a season")
    return show(request, seen, "form", form=form, title=title, season=season)


@club_page("organiser")
def member(request: PlayerRequest, seen: Overview, pk: int) -> HttpResponse:
    found = row_of(seen.club.members.filter(claims=None), pk)
    is_merge = "other" in request.POST
    naming = forms.NameForm(None if is_merge else posted(request), initial={"name": found.name})
    naming.fields["name"].label = _("Name in the club")
    merging = django_forms.Form(posted(request) if is_merge else None)
    merging.fields["other"] = forms.member_field(seen.club, _("The same person as"), but=found.pk)

    def rename(club: Club) -> None:
        members.rename(club, row_of(club.members.all(), pk), naming.cleaned_data["name"])

    def merge(club: Club) -> None:
        kept, other = (
            row_of(club.members.all(), n) for n in (pk, merging.cleaned_data["other"].pk)
        )
        members.merge(club, kept, other)

    then = reverse("clubs:members", args=[seen.club.code])
    done = _organise(request, seen, naming, rename, then)
    done = done or _organise(request, seen, merging, merge, then)
    return done or show(request, seen, "member", member=found, naming=naming, merging=merging)


@club_page("organiser")
def settings(request: PlayerRequest, seen: Overview) -> HttpResponse:
    form = forms.SettingsForm(posted(request), instance=Club.objects.get(pk=seen.club.pk))

    def edit(club: Club) -> None:
        if club.time_zone != form.cleaned_data["time_zone"]:
            schedule.set_zone(club, form.cleaned_data["time_zone"])
        for name, value in form.cleaned_data.items():
            setattr(club, name, value)

    return _organise(request, seen, form, edit) or show(request, seen, "settings", form=form)
