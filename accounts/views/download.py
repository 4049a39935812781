"""The route of "Download my data"."""

from django.http import HttpResponseBase
from django.views.decorators.http import require_safe

from accounts.data import export
from accounts.views.access import PlayerRequest, for_players
from cardsite.lib.json_files import json_file
from cardsite.lib.limits import Limit

DOWNLOADS = Limit("data-downloads", 5, 3600, "too_many_tries")


@require_safe
@for_players
def download(request: PlayerRequest) -> HttpResponseBase:
    DOWNLOADS.spend(request.user.pk)
    return json_file(request, export.everything_about(request.user), "cardsite-data.json")
