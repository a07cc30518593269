from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def erase_the_old_index(*_: Any) -> None:
    """Its files hold the words of each log, which would otherwise outlast a deleted campaign."""
    for file in (settings.DATA_DIR / "cache").glob("*.djcache"):
        file.unlink(missing_ok=True)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0003_accounts_data"),
    ]

    operations = [
        migrations.CreateModel(
            name="SearchRow",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="search_row",
                        serialize=False,
                        to="campaigns.entry",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("root_id", models.BigIntegerField(null=True)),
                ("session_id", models.BigIntegerField(null=True)),
                ("audience", models.CharField(max_length=10)),
                ("owner_id", models.BigIntegerField()),
                ("roller_id", models.BigIntegerField(null=True)),
                ("odds_key", models.TextField(blank=True)),
                ("by_dice", models.SmallIntegerField(null=True)),
                ("result", models.SmallIntegerField(null=True)),
                ("weight", models.SmallIntegerField(default=0)),
                ("is_in_recaps", models.BooleanField()),
                ("kinds", models.TextField()),
                ("personas", models.TextField()),
                ("skills", models.TextField()),
                ("words", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "number"], name="search_in_order"),
                    models.Index(fields=["session_id", "campaign", "number"], name="search_of_session"),
                    models.Index(
                        fields=[
                            "campaign",
                            "roller_id",
                            "odds_key",
                            "by_dice",
                            "audience",
                            "owner_id",
                            "session_id",
                        ],
                        name="search_of_dice",
                    ),
                ],
            },
        ),
        migrations.RunPython(erase_the_old_index, migrations.RunPython.noop),
    ]
