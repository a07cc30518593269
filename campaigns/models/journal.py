from django.db import models
from django.db.models import Q

from toolkit.text import short_digest

from ..games import BaseGame
from .campaigns import Campaign
from .seats import Seat

WORDED_FIELDS = ("title", "kind", "aliases", "tags", "place", "facts", "caption", "text")
EDITED_FIELDS = ("readers", "is_handout", "picture_digest", *WORDED_FIELDS)


class Readers(models.TextChoices):
    PRIVATE = "private"
    """Its author alone: not even a guide."""
    GUIDES = "guides"
    """The guides, and its author if they wrote it as a player."""
    SHARED = "shared"


def readers_for(seat: Seat) -> tuple[tuple[Readers, ...], tuple[Readers, ...]]:
    """The one rule of visibility: which of anyone's pages a seat reads, and what more of its own."""
    private = () if seat.is_borrowed else (Readers.PRIVATE,)
    if seat.is_guide:
        return (Readers.SHARED, Readers.GUIDES), private
    return (Readers.SHARED,), (Readers.GUIDES, *private)


def read_by(seat: Seat, path: str = "") -> Q:
    """The rule as a filter, of anything with readers and an author. `path` leads there, as in "note__"."""
    anyones, own = readers_for(seat)
    owned = Q((f"{path}is_by_guide", False)) | Q((f"{path}readers", Readers.PRIVATE))
    return Q((f"{path}readers__in", anyones)) | Q(
        owned, (f"{path}readers__in", own), (f"{path}author_id", seat.pk)
    )


def owner_of(author_id: int, is_by_guide: bool, readers: str) -> int | None:
    """Unless it is private, what a guide wrote belongs to whoever runs the campaign today."""
    return None if is_by_guide and readers != Readers.PRIVATE else author_id


def readers_label(readers: str, is_by_guide: bool, game: BaseGame) -> str:
    """Empty for a shared page."""
    if readers == Readers.GUIDES:
        return f"{game.guide} {'only' if is_by_guide else 'and author'}"
    return "Private" if readers == Readers.PRIVATE else ""


class NoteQuerySet(models.QuerySet["Note"]):
    def visible_to(self, seat: Seat) -> "NoteQuerySet":
        return self.with_deleted(seat).filter(deleted_at=None)

    def with_deleted(self, seat: Seat) -> "NoteQuerySet":
        # Through the campaign, so that each note has it without a query.
        return seat.campaign.notes.filter(read_by(seat))


class Note(models.Model):
    """A page of the journal. Its text and facts hold secrets, so draw it through `journal/reading.py`."""

    Readers = Readers

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    readers = models.CharField(max_length=10, choices=Readers)
    is_by_guide = models.BooleanField(default=False)
    is_handout = models.BooleanField(default=False)
    """The table can read a shared handout, but not edit it."""
    has_other_writers = models.BooleanField(default=False)
    """Then only a guide can take it from the table."""
    persona = models.OneToOneField("personas.Persona", models.SET_NULL, null=True, related_name="note")
    title = models.CharField(max_length=120)
    former_titles = models.JSONField(default=dict)
    """Links to these still lead here. With each are the readers who knew the page by it."""
    kind = models.CharField(max_length=30, default="note")
    aliases = models.TextField(blank=True)
    tags = models.TextField(blank=True)
    """Both have one on each line."""
    place = models.CharField(max_length=300, blank=True)
    """The page that it lies in, named as in a link."""
    facts = models.TextField(blank=True)
    """Lines such as "Age: 40"."""
    path = models.CharField(max_length=500, blank=True)
    """Of the file that it was imported from, with no `.md`."""
    picture_digest = models.CharField(max_length=16, blank=True)
    caption = models.CharField(max_length=200, blank=True)
    edited_at = models.DateTimeField()
    """A change to its secrets alone does not move this."""
    deleted_at = models.DateTimeField(null=True)
    text = models.TextField(blank=True)

    objects = NoteQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def digest(self) -> str:
        """Of all that an editor could overwrite, field by field."""
        return ".".join(short_digest(str(getattr(self, name))) for name in EDITED_FIELDS)

    @property
    def is_shared(self) -> bool:
        return self.readers == Readers.SHARED

    def url(self, name: str, *args: object) -> str:
        return self.campaign.url(name, self.pk, *args)

    def is_kept_by(self, seat: Seat) -> bool:
        """Whether the seat may choose its readers, reveal it and delete it."""
        return seat.plays and (seat.is_guide or self.is_owned_by(seat))

    def is_owned_by(self, seat: Seat) -> bool:
        return owner_of(self.author_id, self.is_by_guide, self.readers) == seat.pk

    def is_open_to_edits_by(self, seat: Seat) -> bool:
        return self.is_kept_by(seat) or (seat.plays and not self.is_handout)


class NotePicture(models.Model):
    """The one at the head of its page."""

    note = models.OneToOneField(Note, models.CASCADE, primary_key=True, related_name="picture")
    jpeg = models.BinaryField()
