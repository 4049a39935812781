"""Moves the receipts of refills to the table that all requests share."""

from typing import Any

from django.db import migrations

from cardsite.live.migrations import _old_receipts


def move_receipts(apps: Any, schema_editor: object) -> None:
    keyed = apps.get_model("wallet", "Entry").objects.exclude(request_key="")
    rows = keyed.values_list("wallet_id", "request_key")
    _old_receipts.keep_hashed(apps, "refill", ((user, key, None) for user, key in rows))


class Migration(migrations.Migration):
    dependencies = [("wallet", "0001_initial"), ("live", "0001_initial")]

    operations = [
        migrations.RunPython(move_receipts, migrations.RunPython.noop),
        migrations.RemoveField(model_name="entry", name="request_key"),
    ]
