"""What `journal/folders/` keeps for importing notes. No backup or export holds it."""

from django.db import models

from campaigns.models import Note, Seat


class NoteImport(models.Model):
    """One upload, on its way to being pages. This row is the truth: a worker is only woken for it."""

    class State(models.TextChoices):
        READING = "reading"
        READY = "ready"
        """Its preview waits for an answer."""
        STAGING = "staging"
        """Nothing shows yet, and it can still come to nothing."""
        FINISHING = "finishing"
        """The new pages are in, and the changes to others must follow."""
        DONE = "done"
        FAILED = "failed"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    turn = models.PositiveIntegerField(default=0)
    """Only the worker that was woken for this turn may write."""
    tries = models.PositiveIntegerField(default=0)
    heard_at = models.DateTimeField()
    percent = models.PositiveSmallIntegerField(default=0)
    ticked = models.JSONField(default=list)
    """The ids of the pages that were to change only if the guide said so."""
    remark = models.TextField(blank=True)
    """Why it failed, or what it could not do."""

    @property
    def is_at_work(self) -> bool:
        return self.state in (self.State.READING, self.State.STAGING, self.State.FINISHING)


class ImportPart(models.Model):
    """Small enough to be written without keeping anyone waiting."""

    class Kind(models.TextChoices):
        LISTING = "listing"
        UPLOAD = "upload"
        PREVIEW = "preview"
        PICTURE = "picture"
        NEW_PAGE = "new page"
        CHANGE = "change"
        STAGED_IDS = "staged ids"

    job = models.ForeignKey(NoteImport, models.CASCADE, related_name="parts", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=16, blank=True)
    """A picture's digest."""
    content = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["job", "kind", "name"], name="import_parts")]


class ImportedFile(models.Model):
    """A page's file as it was last imported, which tells a change there from a change here."""

    note = models.OneToOneField(Note, models.CASCADE, primary_key=True, related_name="+")
    digests = models.JSONField(default=dict)
    """By field."""
    pictures = models.JSONField(default=dict)
    """The digest of each by the name that the file gave it, for when the file comes again without them."""
