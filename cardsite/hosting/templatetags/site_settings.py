"""The site's name and logo, and which games are on."""

from django import template

from cardsite.hosting.admin import logo
from cardsite.lib import catalogue
from cardsite.lib.site_settings import site

register = template.Library()
register.simple_tag(logo.url, name="site_logo")
register.filter("is_on", catalogue.is_on)


@register.simple_tag
def site_name() -> str:
    return site.name
