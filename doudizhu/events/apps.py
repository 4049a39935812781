"""Connects events to the tables and to accounts, and starts their clock."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class EventsConfig(AppConfig):
    name = "doudizhu.events"
    verbose_name = _("Events")

    def ready(self) -> None:
        from cardsite.live import periodic
        from cardsite.lobby.pages import home_items
        from cardsite.lobby.play import codes
        from doudizhu.events import clock, deals, members, overview, refusals
        from doudizhu.events.models import Event
        from doudizhu.signals import deal_finished

        refusals.register()
        members.register()
        codes.register(Event.objects.all())
        home_items.add_waiting(overview.waiting_for, game="doudizhu")
        deal_finished.connect(deals.on_deal_finished)
        periodic.every(clock.SWEEP_SECONDS, clock.sweep)
        periodic.every_in_thread(3600, clock.prune)
