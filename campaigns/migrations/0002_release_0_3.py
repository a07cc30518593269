import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="discordpost",
            name="entry",
            field=models.ForeignKey(
                default=None,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.entry",
            ),
        ),
        migrations.AddField(
            model_name="discordpost",
            name="goes_alone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="is_by_guide",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="kept_for",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="user",
            name="is_founder",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="entry",
            name="audience",
            field=models.CharField(
                choices=[
                    ("table", "Table"),
                    ("private", "Private"),
                    ("guides", "Guides"),
                    ("owner", "Owner"),
                    ("author", "Author"),
                ],
                default="table",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="SentForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("browser", models.CharField(blank=True, max_length=64)),
                ("password_mark", models.CharField(blank=True, max_length=64)),
                ("led_to", models.TextField(blank=True)),
                ("message", models.TextField(blank=True)),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
