"""A worker's first task: from an upload to a preview, and the changes that it stands for."""

from collections.abc import Iterator
from tempfile import TemporaryFile

from toolkit.database import batches

from ..models import ImportPart, Picture
from ..pictures import require_room_for_pictures
from ..saving import require_room
from .attachments import Attachments
from .planning import Planner
from .plans import footing, marks_of
from .turns import Turn
from .uploads import LISTING, Kind, State, contents_of, drop
from .vaults import vault_in


def make_preview(turn: Turn) -> None:
    job, seat = turn.job, turn.seat()
    drop(job.parts.exclude(kind__in=(Kind.LISTING, Kind.UPLOAD)))
    # Taken first, so that whatever is saved while the files are read makes the preview stale.
    marks = marks_of(seat)
    stored = set(Picture.objects.filter(campaign=seat.campaign_id).values_list("digest", flat=True))
    wanted: set[str] = set()

    def keep_picture(digest: str, jpeg: bytes) -> None:
        with turn.writing():
            job.parts.create(kind=Kind.PICTURE, name=digest, content=jpeg)

    def parts() -> Iterator[ImportPart]:
        for change in planner.changes():
            kind = Kind.CHANGE if change.note_id else Kind.NEW_PAGE
            wanted.update(change.pictures.values() if change.values else ())
            yield ImportPart(job=job, kind=kind, content=change.model_dump_json().encode())

    with TemporaryFile() as upload:
        upload.writelines(contents_of(job, Kind.UPLOAD))
        vault = vault_in(upload, LISTING.validate_json(next(contents_of(job, Kind.LISTING))))
        planner = Planner(seat, vault, Attachments(vault.pictures, stored, keep_picture), turn.report)
        for batch in batches(parts(), lambda part: len(part.content)):
            with turn.writing():
                ImportPart.objects.bulk_create(batch)
    preview = planner.preview
    preview.pictures = len(wanted - stored)
    preview.footing = footing(marks, preview)
    require_room(seat.campaign, preview.new.count)
    require_room_for_pictures(seat, preview.pictures)
    with turn.writing(state=State.READY):
        job.parts.create(kind=Kind.PREVIEW, content=preview.model_dump_json().encode())
    drop(job.parts.filter(kind__in=(Kind.LISTING, Kind.UPLOAD)))
