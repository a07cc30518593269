"""Writing a campaign's file, from a guide's seat."""

from typing import IO, Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.campaign_rows import rows_of
from campaigns.models import Audience, Entry, Note, Seat
from campaigns.models.journal import Readers, read_by
from journal.models import Picture, Pin, Version
from rolls.models import Recap
from toolkit.database import snapshot
from toolkit.obsidian_syntax import references_in

from ..files.archives import ArchiveWriter
from ..files.formats import CAMPAIGN
from ..files.tables import Row, Table
from .contents import CampaignManifest, exported_tables
from .limits import PACKING_LEVEL
from .renumbering import Ids, NumbersById, renumbered, renumbered_data

# The way from each of these tables to the page that its rows belong to.
ON_A_NOTE = {
    "campaigns.notepicture": "note",
    "journal.secret": "note",
    "journal.learning": "secret__note",
    "journal.map": "note",
    "journal.tile": "map__note",
}


def export_campaign(guide: Seat, file: IO[bytes]) -> None:
    guide.require_guide()
    with snapshot(), ArchiveWriter(file, PACKING_LEVEL) as archive:
        tables = {table: _rows(table, guide) for table in exported_tables()}
        ids = {table.model: _numbers(rows) for table, rows in tables.items() if table.is_numbered}
        for table, rows in tables.items():
            archive.add(table, (_as_read_by(guide, table, row, ids) for row in table.read(rows)))
        names = list(guide.campaign.seats.order_by("pk").values_list("user__name", flat=True))
        about = {"rows": archive.rows, "seat_names": names, "exported_by": ids[Seat][guide.pk]}
        archive.add_manifest(CampaignManifest(**CAMPAIGN.stamp(), **about))


def _rows(table: Table, guide: Seat) -> QuerySet[Any]:
    """A guide can read everything, from their own seat or a borrowed one, but others' private notes."""
    rows, notes = rows_of(table.model, guide.campaign), Note.objects.with_deleted(guide)
    if table.model is Note:
        return notes
    if table.model is Version:
        # A version is made from the next, so those before one that is left out must go with it.
        later = Version.objects.filter(note=OuterRef("note"), pk__gte=OuterRef("pk"))
        return rows.filter(Q(note=None) | Q(note__in=notes)).exclude(Exists(later.exclude(read_by(guide))))
    if table.model is Picture:
        shown = Picture.objects.shown_in(guide.campaign_id, notes).values("pk")
        recaps = rows_of(Recap, guide.campaign).values_list("draft", "text")
        in_recaps = {
            each.target[:16] for texts in recaps for each in references_in(" ".join(texts)) if each.embeds
        }
        return rows.filter(Q(uploader=None) | Q(uploader=guide) | Q(pk__in=shown) | Q(digest__in=in_recaps))
    if table.model is Pin:
        return rows.filter(note__in=notes, target__in=notes)
    if table.name in ON_A_NOTE:
        return rows.filter(**{f"{ON_A_NOTE[table.name]}__in": notes})
    return rows


def _as_read_by(guide: Seat, table: Table, row: Row, ids: Ids) -> Row:
    """A log entry keeps its place in the file, but not the words that someone else has taken back."""
    if table.model is Entry:
        keep_words = row["audience"] != Audience.AUTHOR or row["owner"] == guide.pk
        row["data"] = renumbered_data(table, row, ids, guide.campaign.game, keep_words)
        row["text"] = row["text"] if keep_words else "Words that were taken back."
    elif table.model is Note and row["author"] != guide.pk:
        row["former_titles"] = {
            title: was for title, was in row["former_titles"].items() if was != Readers.PRIVATE
        }
    return renumbered(table, row, ids)


def _numbers(rows: QuerySet[Any]) -> NumbersById:
    return NumbersById(rows.order_by("pk").values_list("pk", flat=True).iterator())
