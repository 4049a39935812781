"""What one tap does in a club. A button posts its action, and the ``id`` of what it is about."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.logins import Caller
from accounts.views.access import PlayerRequest, for_players, shows_refusals
from cards_core import Refusal
from cardsite import errors
from cardsite.live import database
from doudizhu.clubs import (
    changes,
    lifecycle,
    members,
    reminders,
    schedule,
    standing_table,
    weekly_challenge,
)
from doudizhu.clubs.models import Club, Evening, Member
from doudizhu.clubs.pages.overview import Overview, row_of
from doudizhu.events import actions as event_actions
from doudizhu.events.overview import Overview as EventOverview


class Tap(NamedTuple):
    """A tap, once its club is locked."""

    club: Club
    caller: Caller
    id: str

    @property
    def own(self) -> Member:
        return self.club.member(self.caller.user_id)

    @property
    def member(self) -> Member:
        return row_of(self.club.members.all(), self.id)

    @property
    def evening(self) -> Evening:
        return row_of(self.club.evenings.all() & schedule.upcoming(), self.id)


def _set_reminders(tap: Tap, language: str) -> None:
    tap.club.members.filter(pk=tap.own.pk).update(reminder_language=language)


_BY_MEMBERS: dict[str, Callable[[Tap], object]] = {
    "leave": lambda tap: members.leave(tap.club, tap.caller.user_id),
    "coming": lambda tap: tap.evening.coming.add(tap.own),
    "not-coming": lambda tap: tap.evening.coming.remove(tap.own),
    "remind": lambda tap: _set_reminders(tap, get_language() or "en"),
    "do-not-remind": lambda tap: _set_reminders(tap, ""),
    "table": lambda tap: standing_table.sit_down(tap.club, tap.caller),
    "challenge": lambda tap: weekly_challenge.open_if_needed(tap.club, tap.caller.user_id),
}
_BY_ORGANISERS: dict[str, Callable[[Tap], object]] = {
    "approve": lambda tap: members.approve(tap.club, tap.member),
    "decline": lambda tap: members.decline(tap.club, tap.member),
    "remove": lambda tap: members.remove(tap.club, tap.member),
    "promote": lambda tap: members.set_organiser(tap.club, tap.member, is_organiser=True),
    "demote": lambda tap: members.set_organiser(tap.club, tap.member, is_organiser=False),
    "cancel": lambda tap: schedule.set_cancelled(tap.evening, is_cancelled=True),
    "restore": lambda tap: schedule.set_cancelled(tap.evening, is_cancelled=False),
    "end-schedule": lambda tap: schedule.end_schedule(tap.club),
    "delete-season": lambda tap: row_of(tap.club.seasons.all(), tap.id).delete(),
    "new-link": lambda tap: lifecycle.replace_link(tap.club),
    "delete": lambda tap: lifecycle.delete(tap.club),
}


@require_POST
@for_players
def act(request: PlayerRequest, code: str, action: str) -> HttpResponse:
    caller, club = Caller.of(request.user), changes.find(code, request.user.pk)
    edit = (_BY_MEMBERS | _BY_ORGANISERS).get(action)
    perform = changes.organise if action in _BY_ORGANISERS else changes.perform
    try:
        if edit is None:
            return _at_evening(club, caller, action)
        perform(club, caller, lambda it: edit(Tap(it, caller, request.POST.get("id", ""))))
    except Refusal as refusal:
        messages.error(request, errors.message(refusal))
        return redirect(club)
    if action == "table" and club.standing_table:
        return redirect(club.standing_table)
    if action == "challenge" and (week := weekly_challenge.current(club)) and week.challenge:
        return redirect(week.challenge)
    if action == "new-link":
        messages.info(request, _("The club has a new link. The old one no longer works."))
    return redirect("clubs:mine" if club.is_deleted else club)


def _at_evening(club: Club, caller: Caller, action: str) -> HttpResponse:
    """Checks in to the evening that is open, or starts it, and goes there."""
    evening = Overview(club).evening
    if action not in ("join", "start"):
        raise Refusal("not_found")
    if evening is None or evening.event is None:
        raise Refusal("evening_not_open")
    event = event_actions.perform(evening.event.code, caller, action)
    table = EventOverview(event, caller.user_id).own_table
    return redirect("lobby:room", table.room) if table and not table.is_done else redirect(event)


@csrf_exempt  # A mail program posts here for its Unsubscribe button.
@shows_refusals
def stop_reminders(request: HttpRequest, token: str) -> HttpResponse:
    member = reminders.member_of(token)
    if member is None:
        raise Refusal("not_found")
    if request.method == "POST":
        member.reminder_language = ""
        database.write_from_thread(member.save, update_fields=["reminder_language"])
    return render(request, "clubs/stop_reminders.html", {"member": member})
