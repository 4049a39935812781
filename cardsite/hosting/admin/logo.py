"""The site's logo. An upload is drawn anew for each use, so that only its pixels are served."""

import hashlib
import io
from typing import IO

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from cardsite.hosting.admin import saved
from cardsite.lib.site_settings import site
from cardsite.models import Logo

MOST_PIXELS = 2048 * 2048
GREEN = "#0f3d30"
# Each use: the built-in picture, its size, its background, and how much of it the logo may fill.
# A phone crops an app's icon to a circle.
_USES = {
    "bar": ("logo.svg", (96, 96), None, 1.0),
    "192": ("icon-192.png", (192, 192), GREEN, 0.66),
    "512": ("icon-512.png", (512, 512), GREEN, 0.66),
    "preview": ("preview.png", (1200, 630), GREEN, 0.7),
}


def url(use: str = "bar") -> str:
    if site.logo:
        return reverse("logo", args=[site.logo, use])
    return static(f"cardsite/{_USES[use][0]}")


@require_safe
def picture(request: HttpRequest, digest: str, use: str) -> HttpResponse:
    """Under an old digest too, since mail that was sent before a change still asks for it."""
    png = get_object_or_404(Logo, use=use).png
    keep = "max-age=31536000, immutable" if digest == site.logo else "no-cache"
    return HttpResponse(png, "image/png", headers={"Cache-Control": keep})


def draw(upload: IO[bytes]) -> dict[str, bytes]:
    """A PNG for each use."""
    from PIL import Image, ImageOps  # Most sites never need it, and it costs memory.

    too_large = _("That picture is too large. Choose one of at most 2,048 × 2,048 pixels.")
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"]) as opened:
            opened.draft(None, (512, 512))  # A JPEG is then decoded at a fraction of its size.
            if opened.width * opened.height > MOST_PIXELS:
                raise ValidationError(too_large)
            logo = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("That is not a PNG, JPEG, WebP or GIF picture.")) from None
    logo.thumbnail((512, 512))
    drawn = {}
    for use, (_file, (width, height), background, share) in _USES.items():
        scale = share * min(width / logo.width, height / logo.height)
        fitted = logo.resize((round(logo.width * scale) or 1, round(logo.height * scale) or 1))
        canvas = Image.new("RGBA", (width, height), background or 0)
        canvas.alpha_composite(fitted, ((width - fitted.width) // 2, (height - fitted.height) // 2))
        canvas.save(file := io.BytesIO(), "PNG")
        drawn[use] = file.getvalue()
    return drawn


def save(drawn: dict[str, bytes]) -> None:
    """With nothing, the site goes back to the built-in logo."""
    Logo.objects.all().delete()
    Logo.objects.bulk_create(Logo(use=use, png=png) for use, png in drawn.items())
    saved.save({"logo": hashlib.sha256(drawn["512"]).hexdigest()[:12] if drawn else ""})
