"""Ranks unfinished events by the second edition of the rules, and shares the table of receipts."""

from django.apps.registry import Apps
from django.db import migrations, models

from cardsite.live.migrations import _old_receipts


def move_receipts(apps: Apps, schema_editor: object) -> None:
    receipt = apps.get_model("events.Receipt")  # type: ignore[misc]  # It is deleted below.
    rows = receipt.objects.values_list("user_id", "key", "event__code")
    _old_receipts.keep_hashed(apps, "event", rows.iterator())


def keep_finished_results(apps: Apps, schema_editor: object) -> None:
    """The others are ranked afresh at their next change. Until then, no place is unearned."""
    apps.get_model("events", "Event").objects.filter(status="finished").update(edition=1)
    entrants = apps.get_model("events", "Entrant").objects.exclude(event__status="finished")
    entrants.filter(models.Q(deals=0) | models.Q(status="removed")).update(place=None)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0001_initial"),
        ("live", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="missed",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="event",
            name="edition",
            field=models.PositiveSmallIntegerField(default=2, editable=False),
        ),
        migrations.AddField(
            model_name="event",
            name="has_parent",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="event",
            name="needs_invitation",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="event",
            name="stopped_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "The organiser finished the event early."),
                    ("admin", "An admin of the site closed the event."),
                    ("clock", "The event ended by itself, since nobody was playing."),
                ],
                editable=False,
                max_length=9,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="summed_rounds",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="event",
            name="totals",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="roundtable",
            name="is_ended",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(move_receipts, migrations.RunPython.noop),
        migrations.DeleteModel(name="Receipt"),
        migrations.RunPython(keep_finished_results, migrations.RunPython.noop),
    ]
