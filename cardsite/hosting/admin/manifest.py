"""The web app manifest, by which a phone puts the site on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from cardsite.hosting.admin import logo
from cardsite.lib.site_settings import site


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": logo.url(size),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ("192", "512")
    ]
    app = {
        "name": site.name,
        "description": _("Play cards with your friends"),
        "start_url": "/",
        "display": "standalone",
        "background_color": logo.GREEN,
        "theme_color": logo.GREEN,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
