"""Marks the ratings that are no longer provisional. Challenges take over "Play these cards"."""

from typing import Any

from django.db import migrations, models

DEALS, OPPONENTS = 20, 5


def count_opponents(apps: Any, _editor: Any) -> None:
    parts = apps.get_model("doudizhu", "Part").objects.order_by()
    for standing in apps.get_model("doudizhu", "Standing").objects.filter(rated_deals__gt=0):
        own = parts.filter(user=standing.user_id, result__variant=standing.variant)
        met = parts.filter(result__in=own.filter(result__is_rated=True).values("result"))
        others = met.filter(user__isnull=False).exclude(user=standing.user_id)
        standing.opponents = list(others.values_list("user", flat=True).distinct()[:OPPONENTS])
        has_met_enough = len(standing.opponents) == OPPONENTS
        standing.is_established = has_met_enough and standing.rated_deals >= DEALS
        standing.save(update_fields=["opponents", "is_established"])


class Migration(migrations.Migration):
    dependencies = [
        ("doudizhu", "0003_reviews_and_retries"),
        ("challenges", "0002_same_cards"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="challenge",
            name="part",
        ),
        migrations.RemoveField(
            model_name="result",
            name="challenge",
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="standing_board",
        ),
        migrations.AddField(
            model_name="standing",
            name="is_established",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="standing",
            name="opponents",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("rated_deals__gt", 0)),
                fields=["variant", "is_established", "-rating"],
                name="standing_board",
            ),
        ),
        migrations.DeleteModel(
            name="Challenge",
        ),
        migrations.RunPython(count_opponents, migrations.RunPython.noop),
    ]
