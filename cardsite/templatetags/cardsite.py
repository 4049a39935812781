"""Tags for what every app draws: icons, cards, charts, and the site's own addresses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from cardsite.lib import addresses, catalogue, es_modules, jokers, script_translations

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


# Working out static files' addresses would be a third of the cost of a table's page.
@register.simple_tag
@lru_cache
def module(name: str) -> str:
    """A module's script tag. Its imports are fetched with it, and not one level at a time."""
    imports = [[static(each)] for each in es_modules.dependencies(name)]
    links = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>{}', static(name), links)


@register.simple_tag(takes_context=True)
def styles(context: template.Context, *names: str) -> str:
    rel = "prefetch" if context.get("prefetching") else "stylesheet"
    return format_html_join("", '<link rel="{}" href="{}">', ((rel, static(n)) for n in names))


@register.simple_tag
@lru_cache
def prefetch(*names: str) -> str:
    """Has an idle browser fetch static files for the next page, and what the modules import."""
    modules = [name for name in names if name.endswith(".js")]
    imports = [each for name in modules for each in es_modules.dependencies(name)]
    urls = [[static(name)] for name in dict.fromkeys([*names, *imports])]
    return format_html_join("", '<link rel="prefetch" href="{}">', urls)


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
