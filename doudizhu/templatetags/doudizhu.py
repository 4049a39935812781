"""Gives the table's scripts the server's own shapes of play, and its wording of illegal ones."""

from typing import Any

from django import template
from django.utils.html import format_html, json_script

from cards_core.doudizhu.variants import VARIANTS, Variant
from doudizhu.refusals import ILLEGAL_PLAYS

register = template.Library()


def rules_of(variant: Variant) -> dict[str, Any]:
    return {
        "seats": variant.seats,
        "decks": variant.decks,
        "hand_size": variant.hand_size,
        "kitty_size": variant.kitty_size,
        "ranks_out": variant.ranks_out,
        "has_allowance": variant.has_allowance,
        "deals_clumps": variant.deals_clumps,
        "has_wild": variant.has_wild,
        "shapes": {kind: shape._asdict() for kind, shape in variant.shapes.items()},
    }


@register.simple_tag
def table_rules() -> str:
    variants = {name: rules_of(variant) for name, variant in VARIANTS.items()}
    return format_html(
        "{}{}", json_script(variants, "variants"), json_script(ILLEGAL_PLAYS, "illegal-plays")
    )
