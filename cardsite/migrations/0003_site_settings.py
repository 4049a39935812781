"""Adds what a host sets in the browser, the set-up link, and the state of nightly backups."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cardsite", "0002_health_check"),
    ]

    operations = [
        migrations.CreateModel(
            name="Logo",
            fields=[
                ("use", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("png", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="SavedSetting",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("value", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="installation",
            name="backup_fault",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="installation",
            name="backup_made_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="installation",
            name="backup_tried_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="installation",
            name="setup_token",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
