"""The admin's first page: whether the site is well, who is here, and what waits for the host."""

from collections.abc import Iterator
from datetime import timedelta
from importlib import metadata
from tomllib import loads
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db import connection
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import Lease, Mail, Presence, User
from cardsite.hosting.admin import backups
from cardsite.lib import addresses, catalogue
from cardsite.lib.site_settings import site
from cardsite.live import outages
from cardsite.lobby import games
from cardsite.lobby.models import ChatReport, Room
from cardsite.lobby.play import clock
from cardsite.models import Installation

WORRYING_LAG_SECONDS = 2
WORRYING_MAIL_WAIT = timedelta(minutes=5)
NAMES_SHOWN = 24


def page(request: HttpRequest, *, with_details: bool = False) -> HttpResponse:
    lag = clock.lag()
    installation = Installation.objects.first() or Installation()
    online = User.objects.filter(pk__in=Presence.objects.values("user"))
    context = {
        "problems": [*_server_problems(lag), *backups.problems(installation), *_mail_problems()],
        "online": online.count(),
        "names": online.order_by("name_key")[:NAMES_SHOWN],
        "rooms": _rooms(),
        "accounts": User.objects.filter(is_guest=False, is_deleted=False).count(),
        "reports": ChatReport.objects.filter(is_handled=False).count(),
        "last_backup": backups.last_made(installation),
        "version": version(),
        "has_clubs": catalogue.is_on("doudizhu"),
        "with_details": with_details,
        "processes": Lease.objects.filter(renewed_at__gte=timezone.now() - presence.LEASE)
        .annotate(sockets=Count("presence"))
        .order_by("name"),
        "lag": lag,
        "database": connection.display_name,
        "has_redis": bool(settings.REDIS_URL),
        "address": addresses.public_url("/"),
        "mail_host": site.mail_server and site.mail_server.host,
        "mail": Mail.objects.aggregate(
            queued=Count("pk", filter=Q(state=Mail.State.QUEUED)),
            failed=Count("pk", filter=Q(state=Mail.State.FAILED)),
        ),
        "apps": admin.site.get_app_list(request),
    }
    return render(request, "hosting/overview.html", context)


def version() -> str:
    """`make run` serves a checkout, which is not installed."""
    project = settings.PACKAGE_DIR.parent / "pyproject.toml"
    if project.is_file():
        return str(loads(project.read_text(encoding="utf-8"))["project"]["version"])
    return metadata.version("cardsite")


def _server_problems(lag: float) -> Iterator[str]:
    if outages.is_disk_full():
        yield _("The database’s disk is full. Nothing can be saved.")
    if lag > WORRYING_LAG_SECONDS:
        yield _("Bots and turn clocks are running late.")
    if late := clock.last_late_search():
        yield _(
            "A search was late (%(time)s), so a bot made a simple move. If this keeps happening, "
            "add CPU or raise CARDSITE_SEARCH_WORKERS."
        ) % {"time": naturaltime(late)}
    if settings.REDIS_URL:
        from cardsite.live.relay import redis_status  # It imports Redis's client, which is large.

        if redis_status.fault:
            yield _("Redis is not answering: %(reason)s") % {"reason": redis_status.fault}


def _mail_problems() -> Iterator[str]:
    queued = Mail.objects.filter(state=Mail.State.QUEUED).order_by("queued_at")
    if oldest := queued.filter(queued_at__lt=timezone.now() - WORRYING_MAIL_WAIT).first():
        answer = queued.exclude(answer="").values_list("answer", flat=True).last()
        yield _("Mail has waited %(time)s to be sent. %(answer)s") % {
            "time": timesince(oldest.queued_at),
            "answer": answer or "",
        }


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
