"""Has every database connection tell bugs from outages, and prunes old receipts."""

import logging

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from cardsite.live import outages


class LiveConfig(AppConfig):
    name = "cardsite.live"

    def ready(self) -> None:
        from cardsite.live import periodic, receipts

        periodic.every_in_thread(3600, receipts.prune)
        connection_created.connect(outages.watch)
        for name in ("django.db.backends.base", "django.dispatch"):
            logging.getLogger(name).addFilter(outages.report_instead)
        logging.getLogger("django.request").addFilter(outages.is_not_a_retry_notice)
