from django.db import models
from django.db.models import Q

from toolkit.text import digest_of

from .campaigns import Campaign
from .seats import Seat

EDITED_FIELDS = ("readers", "is_handout", "title", "picture_digest", "caption", "text")


class NoteQuerySet(models.QuerySet["Note"]):
    def visible_to(self, seat: Seat) -> "NoteQuerySet":
        """The journal's one rule of visibility."""
        readers = Note.Readers
        anyones = (readers.SHARED, readers.GUIDES) if seat.is_guide else (readers.SHARED,)
        own = Q(author_id=seat.pk) & (Q(is_by_guide=False) | Q(readers=readers.PRIVATE))
        notes = seat.campaign.notes.filter(Q(readers__in=anyones) | own)
        return notes.exclude(readers=readers.PRIVATE) if seat.is_borrowed else notes


class Note(models.Model):
    """A page of the journal, in Markdown."""

    class Readers(models.TextChoices):
        PRIVATE = "private"
        """Its author alone: not even a guide."""
        GUIDES = "guides"
        """The guides, and its author if they wrote it as a player."""
        SHARED = "shared"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    readers = models.CharField(max_length=10, choices=Readers)
    is_by_guide = models.BooleanField(default=False)
    """Unless it is private, it then belongs to whoever runs the campaign today, and not to its author."""
    is_handout = models.BooleanField(default=False)
    """The table can read a shared handout, but not edit it."""
    title = models.CharField(max_length=120)
    picture_digest = models.CharField(max_length=16, blank=True)
    caption = models.CharField(max_length=200, blank=True)
    edited_at = models.DateTimeField()
    text = models.TextField(blank=True)

    objects = NoteQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def digest(self) -> str:
        """Of all that an editor could overwrite, field by field."""
        return ".".join(digest_of(str(getattr(self, name)))[:16] for name in EDITED_FIELDS)

    def url(self, name: str, *args: object) -> str:
        return self.campaign.url(name, self.pk, *args)

    def is_kept_by(self, seat: Seat) -> bool:
        """Whether the seat may choose its readers, reveal it and delete it."""
        return seat.plays and (seat.is_guide or self.is_owned_by(seat))

    def is_owned_by(self, seat: Seat) -> bool:
        return self.author_id == seat.pk and (not self.is_by_guide or self.readers == Note.Readers.PRIVATE)

    def is_open_to_edits_by(self, seat: Seat) -> bool:
        return self.is_kept_by(seat) or (seat.plays and not self.is_handout)


class NotePicture(models.Model):
    note = models.OneToOneField(Note, models.CASCADE, primary_key=True, related_name="picture")
    jpeg = models.BinaryField()
