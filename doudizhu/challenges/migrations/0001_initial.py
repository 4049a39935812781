"""Challenges and solo ratings."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("doudizhu", "0003_reviews_and_retries"),
        ("lobby", "0002_tallies_and_outages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SoloRating",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.FloatField(db_index=True, default=1500.0)),
                ("rated_deals", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True, verbose_name="code")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("daily", "Today’s deals"),
                            ("friends", "Challenge"),
                            ("rated", "Rated play"),
                        ],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                ("day", models.DateField(null=True, unique=True)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("home_url", models.CharField(blank=True, max_length=100)),
                ("old_slug", models.SlugField(max_length=12, null=True, unique=True)),
                ("options", models.JSONField()),
                ("seat", models.PositiveSmallIntegerField(default=0)),
                ("deal_count", models.PositiveSmallIntegerField(verbose_name="deals")),
                ("bots_version", models.PositiveIntegerField()),
                ("closes_at", models.DateTimeField(null=True, verbose_name="closes")),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "opener",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="opened by",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="doudizhu.result",
                    ),
                ),
            ],
            options={
                "verbose_name": "challenge",
                "verbose_name_plural": "challenges",
            },
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("given", models.JSONField(editable=False)),
                ("hash", models.CharField(db_index=True, max_length=64)),
                ("counts", models.JSONField(default=dict)),
                ("bot_scores", models.JSONField(default=dict)),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="challenges.challenge",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="BotPlay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.CharField(max_length=10)),
                ("record", models.JSONField(editable=False, null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bot_plays",
                        to="challenges.deal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("percent", models.FloatField(null=True)),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="challenges.challenge",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                ("score", models.BigIntegerField(null=True)),
                ("is_counted", models.BooleanField(default=True)),
                ("is_program", models.BooleanField(default=False)),
                ("is_rated", models.BooleanField(default=False)),
                ("rating", models.FloatField(null=True)),
                ("rating_change", models.SmallIntegerField(null=True)),
                ("rated_at", models.DateTimeField(null=True)),
                (
                    "result",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        related_query_name="attempt",
                        to="doudizhu.result",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="lobby.room",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="challenges.deal",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="challenges.entry",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closes_at", None)),
                fields=("opener",),
                name="one_open_rated_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("challenge", "number"), name="deal_once"),
        ),
        migrations.AddConstraint(
            model_name="botplay",
            constraint=models.UniqueConstraint(fields=("deal", "level"), name="bot_plays_once"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["challenge", "-percent"], name="entry_leaders"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("challenge", "user"), name="enters_once"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["deal", "-score"], name="attempt_best"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("entry", "deal"), name="one_try"),
        ),
    ]
