import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import doudizhu.clubs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("challenges", "0002_same_cards"),
        ("events", "0002_places_and_totals"),
        ("lobby", "0003_receipts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True, verbose_name="club code")),
                ("name", models.CharField(max_length=40, verbose_name="Club name")),
                ("notice", models.TextField(blank=True, max_length=500, verbose_name="Notice")),
                ("time_zone", models.CharField(max_length=64, verbose_name="Time zone")),
                (
                    "is_public",
                    models.BooleanField(
                        default=False, verbose_name="Show members and results to visitors"
                    ),
                ),
                (
                    "needs_approval",
                    models.BooleanField(
                        default=False, verbose_name="An organiser approves newcomers"
                    ),
                ),
                (
                    "has_challenge",
                    models.BooleanField(default=False, verbose_name="A challenge each week"),
                ),
                ("first_day", models.DateField(null=True)),
                ("hour", models.TimeField(null=True)),
                ("every_weeks", models.PositiveSmallIntegerField(null=True)),
                ("planned_until", models.DateTimeField(null=True)),
                ("format", models.JSONField(default=doudizhu.clubs.models.usual_format)),
                ("starts_with", models.PositiveSmallIntegerField(default=3, null=True)),
                ("results_stamp", models.UUIDField(default=uuid.uuid4)),
                ("opened_at", models.DateTimeField(auto_now_add=True, verbose_name="opened")),
                ("is_deleted", models.BooleanField(default=False)),
                (
                    "standing_table",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="lobby.room",
                    ),
                ),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=30, verbose_name="name")),
                ("name_key", models.CharField(blank=True, max_length=120)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("in", "Member"),
                            ("waiting", "Waiting"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        default="in",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("is_organiser", models.BooleanField(default=False, verbose_name="organiser")),
                ("moved_from", models.BigIntegerField(null=True)),
                ("reminder_language", models.CharField(blank=True, max_length=10)),
                ("joined_at", models.DateTimeField(auto_now_add=True, verbose_name="joined")),
                (
                    "claims",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.member",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={
                "verbose_name": "club member",
                "verbose_name_plural": "club members",
            },
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("event", "On the site"),
                            ("cards", "With real cards"),
                            ("challenge", "The week’s challenge"),
                        ],
                        default="event",
                        max_length=9,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("cancelled", "Cancelled"),
                            ("open", "Open"),
                            ("closed", "Closed"),
                        ],
                        default="planned",
                        max_length=9,
                    ),
                ),
                ("date", models.DateField()),
                ("starts_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("moved_from", models.DateField(null=True)),
                ("scored_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("event_version", models.PositiveIntegerField(db_index=True, null=True)),
                ("reminded_up_to", models.BigIntegerField(default=0, null=True)),
                (
                    "challenge",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="evening",
                        to="challenges.challenge",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evenings",
                        to="clubs.club",
                    ),
                ),
                (
                    "event",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="evening",
                        to="events.event",
                    ),
                ),
                ("coming", models.ManyToManyField(related_name="+", to="clubs.member")),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("played_score", models.FloatField()),
                ("score", models.FloatField()),
                ("tiebreak", models.FloatField(default=0)),
                ("percent", models.FloatField(null=True)),
                (
                    "evening",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="clubs.evening",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="clubs.member",
                    ),
                ),
                (
                    "played_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(max_length=200)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "evening",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="clubs.evening",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="clubs.member",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.result",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="Name")),
                ("first_day", models.DateField(verbose_name="First day")),
                ("last_day", models.DateField(verbose_name="Last day")),
                (
                    "best",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="Evenings that count"
                    ),
                ),
                ("results_stamp", models.UUIDField(default=uuid.uuid4)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "ordering": ["first_day", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("club", "user"), name="one_place_a_user"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("name_key", ""), _negated=True),
                fields=("club", "name_key"),
                name="one_place_a_name",
            ),
        ),
        migrations.AddIndex(
            model_name="evening",
            index=models.Index(fields=["club", "date"], name="club_evening_date"),
        ),
        migrations.AddIndex(
            model_name="evening",
            index=models.Index(fields=["club", "state"], name="club_evening_state"),
        ),
    ]
