"""Rooms and chat reports in the admin. A room's cards and moves are never shown."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models.users import name_key
from cards_core import Refusal
from cardsite.lobby import games, options
from cardsite.lobby.models import ChatReport, Membership, Room, Tally
from cardsite.lobby.phrases import PHRASES
from cardsite.lobby.play import codes, store
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import notices, seating
from cardsite.lobby.table import Table


def _close(table: Table[Any]) -> None:
    """An event's table must have as many deals as the others, so bots first play them."""
    notices.tell(table, table.members(), "closed", _("An admin has closed this room."))
    if table.reservation and table.policy.plays_on and table.reservation.deals:
        table.reservation.is_ended = True
    else:
        seating.close(table)


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(name, str(game.title)) for name, game in games.registered.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room]:
        return queryset.filter(game=self.value()) if self.value() else queryset


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin[Room]):
    list_display = ["code", "game_title", "status", "players", "is_listed", "opened_at"]
    list_filter = ["status", GameFilter, "is_listed"]
    search_fields = ["code"]
    search_help_text = _("A room's code, or a player's whole name.")
    fields = readonly_fields = (
        "code",
        "game_title",
        "status",
        "players",
        "summary",
        "opened_by",
        "opened_at",
        "closed_at",
    )
    actions = ["close"]
    show_full_result_count = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        """A union uses an index for each half. An OR across the joins would read every room."""
        if not search_term.strip():
            return queryset, False
        by_code = Room.objects.filter(code=codes.tidy(search_term)).values("pk")
        joined = Membership.objects.filter(user__name_key=name_key(search_term)).values("room")
        return queryset.filter(pk__in=by_code.union(joined)), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False

    @admin.display(description=_("game"), ordering="game")
    def game_title(self, room: Room) -> str:
        return str(games.named(room.game).title)

    @admin.display(description=_("players"))
    def players(self, room: Room) -> str:
        return ", ".join(store.table_of(room).names()) if room.document else ""

    @admin.display(description=_("options"))
    def summary(self, room: Room) -> str:
        return ", ".join(options.describe(store.table_of(room))) if room.document else ""

    @admin.action(description=_("Close the selected rooms"), permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        count = 0
        for room in queryset:
            with suppress(Refusal):  # It has closed already.
                change(room.code, "close", _close)
                self.log_change(request, room, "Closed.")
                count += 1
        done = ngettext("Closed %(count)s room.", "Closed %(count)s rooms.", count)
        self.message_user(request, done % {"count": count})


@admin.register(Tally)
class TallyAdmin(admin.ModelAdmin[Tally]):
    list_display = readonly_fields = ("user", "game", "wins", "losses", "draws")
    list_filter = ["game"]
    list_select_related = ["user"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(ChatReport)
class ChatReportAdmin(admin.ModelAdmin[ChatReport]):
    list_display = ["message", "author", "reporter", "room", "reported_at", "is_handled"]
    list_editable = ["is_handled"]
    list_filter = ["is_handled"]
    list_select_related = ["author", "reporter", "room", "line"]
    search_fields = ["text", "author__username", "reporter__username"]
    readonly_fields = ("message", "author", "reporter", "room", "reported_at")
    fields = (*readonly_fields, "is_handled")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("message"), ordering="text")
    def message(self, report: ChatReport) -> str:
        if report.line and report.line.phrase:
            return _("Quick phrase: %(phrase)s") % {"phrase": PHRASES[report.line.phrase]}
        return report.text
