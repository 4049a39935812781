"""Puts clubs on the home page and in the top bar, and starts their clock."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "doudizhu.clubs"
    verbose_name = _("Clubs")

    def ready(self) -> None:
        from cardsite.live import periodic
        from cardsite.lobby.pages import home_items
        from cardsite.lobby.play import codes
        from doudizhu.clubs import changes, clock, lifecycle, refusals
        from doudizhu.clubs.pages import overview

        refusals.register()
        codes.register(changes.CLUBS)
        home_items.add_waiting(overview.waiting_for, game="doudizhu")
        paths = ("/clubs/", "/doudizhu/events/")
        home_items.places.append(
            home_items.Place(_("Club"), "clubs:mine", "people", 40, "doudizhu", paths)
        )
        periodic.every(clock.SWEEP_SECONDS, clock.sweep)
        periodic.every_in_thread(3600, lifecycle.prune)
