"""Moves the receipts of opened rooms to the table that all requests share."""

from typing import Any

from django.db import migrations

from cardsite.live.migrations import _old_receipts


def move_receipts(apps: Any, schema_editor: object) -> None:
    rooms = apps.get_model("lobby", "Room").objects.exclude(opening_key="")
    _old_receipts.keep(apps, "room", rooms.values_list("opening_key", "code").iterator())


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_tallies_and_outages"), ("live", "0001_initial")]

    operations = [
        migrations.RunPython(move_receipts, migrations.RunPython.noop),
        migrations.RemoveConstraint(model_name="room", name="room_opened_once"),
        migrations.RemoveField(model_name="room", name="opening_digest"),
        migrations.RemoveField(model_name="room", name="opening_key"),
    ]
