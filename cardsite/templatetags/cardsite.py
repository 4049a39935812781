"""Tags for what every app draws: icons, cards, charts, and the site's own addresses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from cardsite.lib import addresses, bundles, catalogue, jokers, script_translations

register = template.Library()
register.simple_tag(addresses.public_url)
register.simple_tag(catalogue.offered, name="offered_games")
register.simple_tag(jokers.big_colour, name="big_joker")


@register.simple_tag
def ranked_games() -> list[catalogue.GameConfig]:
    return [config for config in catalogue.offered() if config.has_leaderboard]


@register.simple_tag
def catalog_url() -> str:
    return script_translations.url(get_language())


@register.simple_tag(takes_context=True)
def module(context: template.Context, name: str) -> str:
    """Loads a script with all that it imports."""
    return _load(context, '<script type="module" src="{}"></script>', name)


@register.simple_tag(takes_context=True)
def styles(context: template.Context, *names: str) -> str:
    return _load(context, '<link rel="stylesheet" href="{}">', *names)


def _load(context: template.Context, tag: str, *names: str) -> str:
    """In a template that is included with ``prefetching=True``, only warms the browser's cache.

    A developer gets the files as they are on disk, so that a reload shows an edit.
    """
    urls = map(static, names) if settings.DEBUG else [bundles.url(*names)]
    tag = '<link rel="prefetch" href="{}">' if context.get("prefetching") else tag
    return format_html_join("", tag, zip(urls))


# Working out the sprite's address for each icon would be much of the cost of a table's page.
@register.simple_tag
@lru_cache
def icon(name: str) -> str:
    sprite = static("cardsite/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def cards(names: str | Sequence[str], wild: str | None = None) -> str:
    """A small fan: ``{% cards "AS KD" %}``. With ``wild="K"``, the kings are marked as wild."""
    names = names.split() if isinstance(names, str) else names
    marked = ((name, " wild" if name[:1] == wild else "") for name in names)
    faces = format_html_join("", '<playing-card card="{}"{}></playing-card>', marked)
    return format_html('<span class="fan">{}</span>', faces)


@register.filter
def signed(number: float) -> str:
    """``+3``, ``0`` or ``−3``."""
    size = f"{abs(number):,}".removesuffix(".0")
    return f"+{size}" if number > 0 else f"−{size}" if number < 0 else "0"


@register.inclusion_tag("cardsite/chart.html")
def line_chart(values: Sequence[float], label: str) -> dict[str, Any]:
    """A line through ``values``, oldest first, in a box of 100 by 100 that CSS stretches."""
    if len(values) < 2:
        return {}
    low, high = min(values), max(values)
    heights = [(value - low) / (high - low) if high > low else 0.5 for value in values]
    points = " ".join(
        f"{100 * index / (len(values) - 1):.1f},{96 - 92 * height:.1f}"
        for index, height in enumerate(heights)
    )
    return {"label": label, "points": points, "low": low, "high": high, "last": values[-1]}
