from django.db import models
from django.db.models import Q

from ..digests import digest_of
from .campaigns import Campaign, Seat


class NoteQuerySet(models.QuerySet["Note"]):
    def visible_to(self, seat: Seat) -> "NoteQuerySet":
        """The journal's one rule of visibility."""
        readers = Note.Readers
        anyones = (readers.SHARED, readers.GUIDES) if seat.is_guide else (readers.SHARED,)
        notes = seat.campaign.notes.filter(Q(readers__in=anyones) | Q(author_id=seat.pk))
        # A guide who looks from another's seat is still not its owner.
        return notes.exclude(readers=readers.PRIVATE) if seat.campaign.path_prefix else notes


class Note(models.Model):
    """A page of the journal, in Markdown."""

    class Readers(models.TextChoices):
        PRIVATE = "private"
        """Its author alone: not even a guide."""
        GUIDES = "guides"
        """The guides, and its author."""
        SHARED = "shared"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    readers = models.CharField(max_length=10, choices=Readers)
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
        """Of all that an editor could overwrite."""
        parts = (self.readers, self.is_handout, self.title, self.picture_digest, self.caption, self.text)
        return digest_of(repr(tuple(map(str, parts))))

    def url(self, name: str, *args: object) -> str:
        return self.campaign.url(name, self.pk, *args)

    def is_kept_by(self, seat: Seat) -> bool:
        """Whether the seat may choose its readers, reveal it and delete it."""
        return seat.plays and (seat.is_guide or self.author_id == seat.pk)

    def is_open_to_edits_by(self, seat: Seat) -> bool:
        return self.is_kept_by(seat) or (seat.plays and not self.is_handout)


class NotePicture(models.Model):
    note = models.OneToOneField(Note, models.CASCADE, primary_key=True, related_name="picture")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture of {self.note}"
