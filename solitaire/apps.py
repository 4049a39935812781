"""Connects Poker Solitaire to accounts, the home page and to the compute pool."""

from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _

from cardsite.lib import catalogue


class SolitaireConfig(catalogue.GameConfig):
    name = "solitaire"
    verbose_name = _("Poker Solitaire")
    blurb = _("Lay 25 cards in a grid, and make the best poker hands that you can.")
    emblem = "TD JD QD KD AD"
    play_now = "solitaire:new"
    links = [(_("More ways"), "solitaire:home")]
    has_leaderboard = True
    refusals = "solitaire.wording.REFUSALS"

    def ready(self) -> None:
        from accounts import registry
        from cards_core.solitaire import bots
        from cardsite.live import compute
        from cardsite.lobby.pages.home_items import add_today, add_waiting
        from solitaire import challenges, guests, home_items, records

        super().ready()
        registry.invitation_kinds[challenges.Challenge.name] = challenges.Challenge()
        registry.profile_panels.append(
            registry.ProfilePanel("solitaire/profile_panel.html", records.profile_panel, order=30)
        )
        add_today(home_items.daily_deal, game=self.label, order=30)
        add_waiting(home_items.game_in_play, game=self.label)
        user_logged_in.connect(guests.adopt_early_games)
        compute.warm_up_with(bots.warm_up)
