"""Moves the receipts of spins to the table that all requests share."""

from typing import Any

from django.db import migrations

from cardsite.live.migrations import _old_receipts


def move_receipts(apps: Any, schema_editor: object) -> None:
    keyed = apps.get_model("slots", "Spin").objects.exclude(request_key="")
    rows = keyed.values_list("entry__wallet_id", "request_key", "pk")
    _old_receipts.keep_hashed(apps, "spin", rows.iterator())


class Migration(migrations.Migration):
    dependencies = [("slots", "0001_initial"), ("live", "0001_initial")]

    operations = [
        migrations.RunPython(move_receipts, migrations.RunPython.noop),
        migrations.RemoveField(model_name="spin", name="request_key"),
    ]
