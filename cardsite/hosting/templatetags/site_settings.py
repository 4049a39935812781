"""The site's name and logo, and which games are on."""

from django import template
from django.forms import BoundField, Form

from cardsite.hosting.admin import logo
from cardsite.lib import catalogue
from cardsite.lib.site_settings import site

register = template.Library()
register.simple_tag(logo.url, name="site_logo")
register.filter("is_on", catalogue.is_on)


@register.simple_tag
def site_name() -> str:
    return site.name


@register.filter
def pick(form: Form, names: str) -> list[BoundField]:
    """Some of a form's fields, for a page that draws them in groups."""
    return [form[name] for name in names.split()]
