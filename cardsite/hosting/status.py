"""The admin's status page: how busy the site is, and whether its parts are keeping up."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import mail, presence
from accounts.models import Lease, Mail, Presence, User
from cardsite.lib import addresses
from cardsite.live import outages
from cardsite.live.relay import redis_status
from cardsite.lobby import games
from cardsite.lobby.models import Room
from cardsite.lobby.play import clock

WORRYING_LAG_SECONDS = 2
WORRYING_MAIL_WAIT = timedelta(minutes=5)


def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _send_test_mail(request)
    now = timezone.now()
    lag = clock.lag()
    context = admin.site.each_context(request) | {
        "title": _("Status"),
        "rooms": _rooms(),
        "accounts": User.objects.count(),
        "online": Presence.objects.values("user").distinct().count(),
        "processes": Lease.objects.filter(renewed_at__gte=now - presence.LEASE)
        .annotate(sockets=Count("presence"))
        .order_by("name"),
        "lag": lag,
        "is_lagging": lag > WORRYING_LAG_SECONDS,
        "late_search": clock.last_late_search(),
        "is_disk_full": outages.is_disk_full(),
        "database": connection.display_name,
        "has_redis": bool(settings.REDIS_URL),
        "redis_fault": redis_status.fault,
        "address": addresses.public_url("/"),
        "mail": _mail_queue(now),
        "mail_host": settings.MAIL_SERVER.get("EMAIL_HOST"),
    }
    return render(request, "admin/status.html", context)


def _rooms() -> list[dict[str, Any]]:
    counts = (
        Room.objects.filter(closed_at=None)
        .values("game")
        .annotate(
            playing=Count("pk", filter=Q(status=Room.Status.PLAYING)),
            waiting=Count("pk", filter=Q(status=Room.Status.WAITING)),
        )
        .order_by("game")
    )
    return [{**row, "title": games.named(row["game"]).title} for row in counts]


def _mail_queue(now: datetime) -> dict[str, Any]:
    queued = Mail.objects.filter(state=Mail.State.QUEUED)
    totals = queued.aggregate(queued=Count("pk"), oldest=Min("queued_at"))
    return totals | {
        "is_stuck": totals["oldest"] and now - totals["oldest"] > WORRYING_MAIL_WAIT,
        "failed": Mail.objects.filter(state=Mail.State.FAILED).count(),
        "answer": queued.exclude(answer="").values_list("answer", flat=True).last(),
    }


def _send_test_mail(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("accounts.change_mail"):
        raise PermissionDenied
    answer = mail.send_test(request.POST.get("address", ""))
    if answer.startswith("250 "):
        messages.success(request, _("The mail server took it: %(answer)s") % {"answer": answer})
    else:
        messages.error(request, _("It was not sent: %(answer)s") % {"answer": answer})
    return redirect("status")
