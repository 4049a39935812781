"""Events in the admin, which can see and close them. It shows no secret and no card."""

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from doudizhu.events import rounds
from doudizhu.events.changes import change
from doudizhu.events.models import Entrant, Event


class EntrantInline(admin.TabularInline[Entrant, Event]):
    model = Entrant
    fields = readonly_fields = ("place", "points", "score", "deals", "status")

    def has_view_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return request.user.has_perm("events.view_event")


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    list_display = ["code", "name", "organiser", "status", "round", "players", "opened_at"]
    list_filter = ["status", "is_duplicate", "opened_at"]
    list_select_related = ["organiser"]
    search_fields = ["code__iexact", "name", "organiser__username__iexact"]
    fields = (
        ("code", "name"),
        "organiser",
        "status",
        ("round", "rounds"),
        "deals",
        "is_duplicate",
        ("opened_at", "finished_at"),
    )
    inlines = [EntrantInline]
    actions = ["close"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).annotate(entered=Count("entrants"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("events.change_event")

    def view_on_site(self, event: Event) -> str:
        return f"{event.get_absolute_url()}standings/"

    @admin.display(description=_("players"), ordering="entered")
    def players(self, event: Event) -> int:
        return int(event.entered)  # type: ignore[attr-defined]

    @admin.action(description=_("Close the selected events"), permissions=["close"])
    def close(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        unfinished = list(events.exclude(status=Event.Status.FINISHED))
        for event in unfinished:
            change(event.code, lambda locked: rounds.finish(locked, Event.StoppedBy.ADMIN))
            self.log_change(request, event, "Closed.")
        done = ngettext("%(count)s event closed.", "%(count)s events closed.", len(unfinished))
        self.message_user(request, done % {"count": len(unfinished)})
