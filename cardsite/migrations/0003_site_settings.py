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
    ]
