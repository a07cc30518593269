"""Apart from the schema's changes: PostgreSQL alters no table whose rows the same transaction has changed."""

import re
from typing import Any

from django.db import migrations

_RECLAIMED = re.compile(r"(?P<taker>.+) reclaimed (?:their|(?P<player>.+)'s) seat\.")


def let_guides_found(apps: Any, editor: Any) -> None:
    guides = apps.get_model("campaigns.Seat").objects.filter(role="guide", left_at=None)
    people = apps.get_model("campaigns.User").objects.filter(is_sample=False, is_stand_in=False)
    people.filter(pk__in=guides.values("user")).update(is_founder=True)


def mend_reclaimed_seats(apps: Any, editor: Any) -> None:
    """Only the log says whom a seat was kept for, and who left private notes on a seat that they gave up."""
    seats, notes = apps.get_model("campaigns.Seat").objects, apps.get_model("campaigns.Note").objects
    stranded = notes.filter(readers="private", author__user__is_stand_in=True).exclude(author__left_at=None)
    log = apps.get_model("campaigns.Entry").objects.filter(kind="seats", text__contains=" reclaimed ")
    for entry in log.select_related("actor__user").order_by("pk"):
        seat, said = entry.actor, _RECLAIMED.fullmatch(entry.text)
        if said and said["taker"] == seat.user.name and not seat.user.is_stand_in:
            seats.filter(pk=seat.pk).update(kept_for=(said["player"] or said["taker"])[:40])
            theirs = stranded.filter(campaign=seat.campaign_id, author__user__name=seat.user.name)
            theirs.filter(author__left_at__lte=entry.at).update(author=seat)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_release_0_3")]

    operations = [
        migrations.RunPython(let_guides_found, migrations.RunPython.noop),
        migrations.RunPython(mend_reclaimed_seats, migrations.RunPython.noop),
    ]
