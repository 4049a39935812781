"""Challenges in the admin, which shows none of their deals."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from doudizhu.challenges import finding
from doudizhu.challenges.models import Challenge


@admin.register(Challenge)
class ChallengeAdmin(admin.ModelAdmin[Challenge]):
    list_display = fields = ("code", "kind", "opener", "deal_count", "closes_at")
    list_filter = ["kind"]
    list_select_related = ["opener"]
    search_fields = ["=code"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return finding.public()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        return False
