"""Clubs in the admin, which can see them, delete them, and give one a new organiser."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from doudizhu.clubs import changes, lifecycle
from doudizhu.clubs.models import Club, Member


class _ByActionsOnly(admin.ModelAdmin[Any]):
    """A club's rows change only with the club locked, so the admin's forms may not write them."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_club")


@admin.register(Club)
class ClubAdmin(_ByActionsOnly):
    list_display = ["code", "name", "size", "time_zone", "opened_at"]
    search_fields = ["code__iexact", "name"]
    fields = (("code", "name"), "notice", "time_zone", "is_public", "needs_approval", "opened_at")
    actions = ["delete"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        size = Count("members", filter=Q(members__status=Member.Status.IN))
        return changes.CLUBS.annotate(size=size).order_by("-pk")

    @admin.display(description=_("club members"), ordering="size")
    def size(self, club: Any) -> int:
        return int(club.size)

    @admin.action(description=_("Delete the selected clubs for good"), permissions=["act"])
    def delete(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        self.log_deletions(request, clubs)
        for club in clubs:
            changes.change(club.pk, lifecycle.delete)


@admin.register(Member)
class MemberAdmin(_ByActionsOnly):
    list_display = fields = ("name", "club", "user", "status", "is_organiser", "joined_at")
    list_filter = ["status", "is_organiser"]
    list_select_related = ["club", "user"]
    search_fields = ["name", "club__name", "club__code__iexact"]
    actions = ["promote"]

    @admin.action(description=_("Make the selected members organisers"), permissions=["act"])
    def promote(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        able = members.filter(status=Member.Status.IN, user__isnull=False)
        for member in able:
            changes.change(
                member.club_id, lambda club: (able & club.present).update(is_organiser=True)
            )
            self.log_change(request, member, "Made an organiser.")
