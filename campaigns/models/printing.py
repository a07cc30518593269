from datetime import timedelta

from django.db import models
from django.utils import timezone

from .seats import Seat

KEPT_FOR = timedelta(days=7)


class Pdf(models.Model):
    """A document as it was drawn for one seat. It can always be made again."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    """Of all that is drawn."""
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    stylesheets = models.JSONField(default=list)
    html = models.TextField(blank=True)
    """Held until a job has drawn it."""
    content = models.BinaryField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "digest"], name="one_pdf_a_digest")]


class PrintJobQuerySet(models.QuerySet["PrintJob"]):
    def visible_to(self, seat: Seat) -> "PrintJobQuerySet":
        """Only whoever asked, and only in the role that they had then."""
        if seat.is_borrowed:
            return self.none()
        return self.filter(pdf__seat=seat, role=seat.role, pdf__asked_at__gt=timezone.now() - KEPT_FOR)


class PrintJob(models.Model):
    """The making of a long PDF. It is apart from the PDF so that a heartbeat rewrites only a small row."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = (State.WAITING, State.RUNNING)

    pdf = models.OneToOneField(Pdf, models.CASCADE, primary_key=True, related_name="job")
    role = models.CharField(max_length=10, choices=Seat.Role)
    title = models.TextField()
    printable_path = models.TextField()
    """The same document as a page, for when no PDF comes."""
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=1)
    heard_at = models.DateTimeField(default=timezone.now)
    pages_set = models.PositiveIntegerField(default=0)
    pages_expected = models.PositiveIntegerField()
    failure = models.TextField(blank=True)

    objects = PrintJobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED
