"""Writing a campaign's file, from a guide's seat."""

from typing import IO, Any

from django.db.models import QuerySet

from campaigns.campaign_rows import rows_of
from campaigns.models import Audience, Note, NotePicture, Seat

from ..files.archives import ArchiveWriter
from ..files.formats import CAMPAIGN
from ..files.tables import Row, Table, snapshot
from .contents import CampaignManifest, exported_tables
from .limits import PACKING_LEVEL
from .renumbering import NumbersById, renumbered

WORDS_IN_DATA = ("title", "mark")


def export_campaign(guide: Seat, file: IO[bytes]) -> None:
    guide.require_guide()
    with snapshot(), ArchiveWriter(file, PACKING_LEVEL) as archive:
        tables = {table: _rows(table, guide) for table in exported_tables()}
        ids = {table.model: _numbers(rows) for table, rows in tables.items() if table.is_numbered}
        for table, rows in tables.items():
            archive.add(table, (renumbered(table, _as_read_by(guide, row), ids) for row in table.read(rows)))
        names = list(guide.campaign.seats.order_by("pk").values_list("user__name", flat=True))
        about = {"rows": archive.rows, "seat_names": names, "exported_by": ids[Seat][guide.pk]}
        archive.add_manifest(CampaignManifest(**CAMPAIGN.stamp(), **about))


def _rows(table: Table, guide: Seat) -> QuerySet[Any]:
    """A guide can read everything, from their own seat or a borrowed one, but others' private notes."""
    if table.model is Note:
        return Note.objects.visible_to(guide)
    if table.model is NotePicture:
        return NotePicture.objects.filter(note__in=Note.objects.visible_to(guide))
    return rows_of(table.model, guide.campaign)


def _as_read_by(guide: Seat, row: Row) -> Row:
    """A log entry keeps its place in the file, but not the words that someone else has taken back."""
    if row.get("audience") != Audience.AUTHOR or row["owner"] == guide.pk:
        return row
    blanks = {key: "" for key in WORDS_IN_DATA if key in row["data"]}
    return row | {"text": "Words that were taken back.", "data": row["data"] | blanks}


def _numbers(rows: QuerySet[Any]) -> NumbersById:
    return NumbersById(rows.order_by("pk").values_list("pk", flat=True).iterator())
