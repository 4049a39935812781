"""``{% invite_panel kind target %}``, and what pages must know of sign-up and mail."""

from django import template

from cardsite.lib.site_settings import site

register = template.Library()


@register.inclusion_tag("accounts/invitations/panel_slot.html")
def invite_panel(kind: str, target: object) -> dict[str, object]:
    """A placeholder, which fetches the panel when it first comes into view."""
    return {"kind": kind, "target": target}


@register.simple_tag
def signup_mode() -> str:
    """``open``, ``invitation`` or ``closed``."""
    return site.signup


@register.simple_tag
def has_mail_server() -> bool:
    return bool(site.mail_server)
