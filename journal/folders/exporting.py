"""The journal as a folder that Obsidian opens, with just what one seat may read."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.utils import timezone

from campaigns.models import Note, NotePicture, Seat
from campaigns.models.journal import Readers
from toolkit.database import snapshot
from toolkit.obsidian_syntax import references_in

from ..directory import Directory, Listing
from ..linking import PICTURE_NAME
from ..map_pictures import full_size_jpeg
from ..models import Map, Picture
from ..reading import as_known, known_keys
from . import front_matter
from .drafts import NO_INLINE_TAGS, draft_of, inline_tags
from .layout import Layout, safe_name

ATTACHMENTS = "attachments"
NOTES_AT_A_TIME = 100

Member = tuple[str, str | bytes]


def write_journal(seat: Seat, file: IO[bytes]) -> None:
    with snapshot():
        seat.campaign.refresh_from_db(fields=["journal_stamp"])
        members = journal_files(seat, Directory(seat).pages, _known_notes(seat))
        write_zip(file, ((f"{safe_name(seat.campaign.name)}/{path}", content) for path, content in members))


def write_zip(file: IO[bytes], members: Iterable[Member]) -> None:
    now = timezone.localtime().timetuple()[:6]
    with ZipFile(file, "w") as archive:
        for name, content in members:
            archive.writestr(
                ZipInfo(name, now), content, ZIP_STORED if name.endswith(".jpg") else ZIP_DEFLATED
            )


def _known_notes(seat: Seat) -> Iterator[Note]:
    stored = Note.objects.visible_to(seat).order_by("pk").iterator(NOTES_AT_A_TIME)
    while notes := list(islice(stored, NOTES_AT_A_TIME)):
        keys = known_keys(seat, notes)
        yield from (as_known(note, seat, keys[note.pk]) for note in notes)


def journal_files(seat: Seat, pages: Iterable[Listing], notes: Iterable[Note]) -> Iterator[Member]:
    """`notes` are those same pages, each from `as_known`."""
    by_id = {page.pk: page for page in pages}
    layout = Layout(Directory(seat), by_id.values())
    heads: dict[str, int] = {}
    shown: set[str] = set()
    for note in notes:
        yield f"{layout.paths[note.pk]}.md", file_of(note, by_id[note.pk], layout)
        if note.picture_digest:
            heads[note.picture_digest] = note.pk
        names = (PICTURE_NAME.fullmatch(each.target) for each in references_in(f"{note.text}\n{note.facts}"))
        shown.update(name[1] for name in names if name)
    for digest, jpeg in _attachments(seat, heads, shown - heads.keys()):
        yield f"{ATTACHMENTS}/{digest}.jpg", bytes(jpeg)
    for map in Map.objects.filter(campaign=seat.campaign_id).order_by("note"):
        # A map has no history, so one who has left gets only those that nobody else could have changed.
        page = by_id.get(map.note_id or 0)
        if page and (not seat.left_at or page.readers == Readers.PRIVATE):
            yield f"{layout.paths[page.pk]} (map).jpg", full_size_jpeg(map)


def _attachments(
    seat: Seat, heads: dict[str, int], shown: set[str]
) -> Iterator[tuple[str, bytes | memoryview]]:
    """By their digests."""
    at_heads = NotePicture.objects.filter(note__in=heads.values()).order_by("note")
    yield from at_heads.values_list("note__picture_digest", "jpeg").iterator(8)
    in_texts = Picture.objects.filter(campaign=seat.campaign_id, digest__in=shown).order_by("digest")
    yield from in_texts.values_list("digest", "jpeg").iterator(8)


def file_of(note: Note, page: Listing, layout: Layout) -> str:
    text, tags = layout.relinked(note.text, page), note.tags.splitlines()
    place = note.place and layout.address_of(note.place, page)
    properties = {
        "title": note.title != posixpath.basename(layout.paths[note.pk]) and note.title,
        "kind": note.kind,
        "aliases": note.aliases.splitlines(),
        "tags": tags,
        "location": place if set(place) & set("[]|#") else place and f"[[{place}]]",
        "image": note.picture_digest and f"[[{note.picture_digest}.jpg]]",
        "caption": note.caption,
    }
    given = {key: value for key, value in properties.items() if value}
    block = front_matter.written(given | ({NO_INLINE_TAGS: False} if inline_tags(text, tags) else {}))
    if note.facts:
        block += _facts_block(layout.relinked(note.facts, page), block, given)
    return f"---\n{block}---\n{text}\n"


def _facts_block(facts: str, above: str, keys_above: Iterable[str]) -> str:
    """A property for each, if they would be read back as the same facts. Otherwise one for them all."""
    with suppress(ValueError):
        lines = [
            line.removeprefix("%% ").removesuffix(" %%") if line.startswith("%% ") else line
            for line in facts.split("\n")
        ]
        pairs = dict(line.split(": ", 1) for line in lines if not line.startswith("# "))
        remarks = "".join(f"{line}\n" for line in lines if line.startswith("# "))
        block = (front_matter.written_bare(pairs) if pairs else "") + remarks
        if pairs.keys().isdisjoint(keys_above) and draft_of("", f"---\n{above}{block}---\n").facts == facts:
            return block
    return front_matter.written({"facts": facts.split("\n")})
