"""Finished deals in the admin."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import name_key
from cardsite.lobby.play import codes
from doudizhu.challenges.models import Attempt
from doudizhu.models import Part, Result


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin[Result]):
    list_display = [
        "room",
        "number",
        "variant",
        "finished_at",
        "scores",
        "landlord_won",
        "is_rated",
    ]
    list_filter = ["variant", "landlord_won", "is_rated", "is_open", "finished_at"]
    search_fields = ["room__code"]
    search_help_text = _("A room's code, or a player's whole name.")
    fields = (
        "room",
        "number",
        "variant",
        "finished_at",
        "scores",
        "landlord_won",
        "is_rated",
        "is_open",
    )
    show_full_result_count = False
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        parts = Prefetch("parts", Part.objects.select_related("user"))
        # Even a score tells of the cards, and an admin may have yet to play them.
        held = Attempt.objects.filter(
            result=OuterRef("pk"), deal__challenge__closes_at__gt=timezone.now()
        )
        shown = super().get_queryset(request).exclude(Exists(held))
        return shown.select_related("room").defer("room__document").prefetch_related(parts)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        """A union uses an index for each half. An OR across the joins would read every deal."""
        if not search_term.strip():
            return queryset, False
        in_room = Result.objects.filter(room__code=codes.tidy(search_term)).values("pk")
        played = Part.objects.filter(user__name_key=name_key(search_term)).order_by()
        return queryset.filter(pk__in=in_room.union(played.values("result"))), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False

    @admin.display(description=_("scores"))
    def scores(self, result: Result) -> str:
        return ", ".join(f"{part.name} {part.score:+}" for part in result.parts.all())
