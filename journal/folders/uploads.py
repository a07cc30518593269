"""An import's row and its parts: receiving them, waking a worker for them, and throwing them away."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Annotated

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone
from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError

from campaigns.acts import writing
from campaigns.models import Seat
from toolkit.database import batches
from toolkit.refusals import NotAllowed, Refusal

from ..models import ImportPart, NoteImport
from .plans import Preview
from .vaults import MOST_FILES, TOO_LARGE, TOO_MANY, UPLOAD_MEGABYTES

KEEPING_TIME = timedelta(days=1)
PART_BYTES = 2**20
LISTING_BYTES = 20 * 2**20
LISTING = TypeAdapter(Annotated[list[tuple[str, NonNegativeInt | None]], Field(max_length=MOST_FILES)])

Kind, State = ImportPart.Kind, NoteImport.State


def require_importer(seat: Seat) -> None:
    seat.require_guide()
    if seat.is_borrowed:
        raise NotAllowed("You are only looking from this seat. Go back to your own to import notes.")
    if not seat.manages:
        raise NotAllowed("This campaign is archived. It can be read, but not changed.")


def imports_of(seat: Seat) -> QuerySet[NoteImport]:
    """A preview can name its guide's private pages, so it is theirs alone."""
    return NoteImport.objects.filter(seat=seat.pk).order_by("-pk")


def receive(seat: Seat, files: list[UploadedFile], listing: UploadedFile | None) -> NoteImport:
    """With a `listing`, the files are a folder's, which the browser has joined end to end."""
    if not files:
        raise Refusal("Choose a folder, a ZIP or some .md files first.")
    size = sum(file.size or 0 for file in files)
    if size > UPLOAD_MEGABYTES * 2**20:
        raise Refusal(TOO_LARGE)
    if listing and (listing.size or 0) > LISTING_BYTES:
        raise Refusal(TOO_MANY)
    named = listing.read() if listing else LISTING.dump_json([(file.name or "", file.size) for file in files])
    try:
        is_whole = sum(each or 0 for _, each in LISTING.validate_json(named)) == size
    except ValidationError as error:
        if error.errors()[0]["type"] == "too_long":
            raise Refusal(TOO_MANY) from None
        is_whole = False
    if not is_whole:
        raise Refusal("Those files did not arrive whole. Choose them again.")
    for earlier in imports_of(seat).exclude(state__in=(State.STAGING, State.FINISHING)):
        discard(earlier)
    with writing():
        job = NoteImport.objects.create(
            seat_id=seat.pk, heard_at=timezone.now(), state=State.FAILED, remark="The upload was cut short."
        )
        job.parts.create(kind=Kind.LISTING, content=named)
    for chunks in batches((chunk for file in files for chunk in file.chunks(PART_BYTES)), len):
        with writing():
            if not NoteImport.objects.filter(pk=job.pk).exists():
                raise Refusal("You have sent other files since, so these were dropped.")
            job.parts.create(kind=Kind.UPLOAD, content=b"".join(chunks))
    return job


def contents_of(job: NoteImport, kind: ImportPart.Kind) -> Iterator[bytes]:
    """No query stays open, so the caller can write between them."""
    for part_ids in part_batches(job.parts.filter(kind=kind)):
        yield from map(
            bytes, list(job.parts.filter(pk__in=part_ids).order_by("pk").values_list("content", flat=True))
        )


def part_batches(parts: QuerySet[ImportPart]) -> Iterable[list[int]]:
    sizes = list(parts.order_by("pk").values_list("pk", Length("content")))
    return ([pk for pk, _ in batch] for batch in batches(sizes, lambda part: part[1]))


def preview_of(job: NoteImport) -> Preview:
    return Preview.model_validate_json(bytes(job.parts.get(kind=Kind.PREVIEW).content))


def drop(parts: QuerySet[ImportPart]) -> None:
    for part_ids in part_batches(parts):
        with writing():
            ImportPart.objects.filter(pk__in=part_ids).delete()


def discard(job: NoteImport) -> None:
    """Unless it has begun meanwhile. Its worker, if it has one, stops at its next write."""
    row = NoteImport.objects.filter(pk=job.pk)
    with writing():
        is_idle = row.exclude(state__in=(State.STAGING, State.FINISHING)).update(state=State.FAILED, turn=0)
    if is_idle:
        drop(job.parts.all())
        with writing():
            row.delete()


def left_behind() -> QuerySet[NoteImport]:
    return NoteImport.objects.filter(heard_at__lt=timezone.now() - KEEPING_TIME)
