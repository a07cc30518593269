"""Writing a sample campaign's journal, by the same acts as a guide and players would."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from inspect import cleandoc

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.acts import fresh_key
from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from journal import notes, secrets
from journal.maps import keeping, pins
from journal.models.maps import ACROSS
from journal.notes import Writing
from journal.passages import as_seen, secrets_in
from journal.reading import as_edited
from toolkit.text import short_digest

from .sample_charts import HEIGHT, WIDTH, Point


def page(title: str, kind: str, text: str, readers: str = Readers.SHARED, **more: str) -> Writing:
    """Its text may be indented. Aliases, tags and facts are parted by semicolons."""
    lines = {name: more.get(name, "").replace("; ", "\n") for name in ("aliases", "tags", "facts")}
    written = Writing(title, _unwrapped(text), readers, kind=kind, place=more.get("place", ""))
    return replace(written, aliases=lines["aliases"], tags=lines["tags"], facts=lines["facts"])


def _unwrapped(text: str) -> str:
    """A line that is indented further goes on from the one above."""
    return cleandoc(text).replace("\n  ", " ")


def _spot(at: Point) -> tuple[int, int]:
    return round(at[0] / WIDTH * ACROSS), round(at[1] / HEIGHT * ACROSS)


class World:
    """Pages are known by their titles, and spots by where they were drawn."""

    def __init__(self, guide: Seat) -> None:
        self.guide = guide

    def _note(self, title: str) -> Note:
        return self.guide.campaign.notes.get(title=title)

    def write(self, *pages: Writing, by: Seat | None = None) -> None:
        for each in pages:
            notes.add(by or self.guide, fresh_key(), each)

    def add_to(self, title: str, text: str, aliases: str | None = None, by: Seat | None = None) -> None:
        seat, stored = by or self.guide, self._note(title)
        seat.campaign.refresh_from_db(fields=["journal_stamp"])
        shown = as_edited(stored, seat)
        longer = Writing(title, f"{shown.text}\n\n{_unwrapped(text)}".strip(), aliases=aliases)
        notes.edit(seat, fresh_key(), stored.pk, longer, shown.digest)

    def tell(self, title: str, hearer_id: int | None = None, by: Seat | None = None) -> None:
        """The page's first secret. With no hearer, to the table."""
        note = self._note(title)
        secret = secrets_in(note.text)[0]
        shown = short_digest(as_seen(secret.words))
        secrets.tell(by or self.guide, fresh_key(), note.pk, secret.key, hearer_id, shown)

    def chart(
        self, title: str, draw: Callable[[], bytes], shown: Mapping[str, Point], hidden: Mapping[str, Point]
    ) -> None:
        note_id = self._note(title).pk
        keeping.set_map(self.guide, fresh_key(), note_id, SimpleUploadedFile("map.jpg", draw()))
        for name, at in {**shown, **hidden}.items():
            pins.add_pin(self.guide, fresh_key(), note_id, name, *_spot(at), is_hidden=name in hidden)

    def move_party(self, title: str, at: Point) -> None:
        pins.move_party(self.guide, fresh_key(), self._note(title).pk, *_spot(at))
