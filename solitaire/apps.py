"""Connects Poker Solitaire to accounts and to the compute pool."""

from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _

from cardsite.lib import catalogue


class SolitaireConfig(catalogue.GameConfig):
    name = "solitaire"
    verbose_name = _("Poker Solitaire")
    blurb = _("Lay 25 cards in a grid, and make the best poker hands that you can.")
    emblem = "TD JD QD KD AD"
    buttons = "solitaire/tile_buttons.html"
    bar_label = _("Solitaire")
    has_leaderboard = True
    refusals = "solitaire.wording.REFUSALS"

    def ready(self) -> None:
        from accounts import registry
        from cards_core.solitaire import bots
        from cardsite.live import compute
        from solitaire import challenges, guests, records

        super().ready()
        registry.invitation_kinds[challenges.Challenge.name] = challenges.Challenge()
        registry.profile_panels.append(
            registry.ProfilePanel("solitaire/profile_panel.html", records.profile_panel, order=30)
        )
        user_logged_in.connect(guests.adopt_early_games)
        compute.warm_up_with(bots.warm_up)
