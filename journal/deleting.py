"""Deleting a page, which can be undone for a while."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.acts import Act, act, writing
from campaigns.entries import NoteEdit
from campaigns.models import Note, Seat, User
from campaigns.models.journal import Readers

from .directory import restamp
from .handout_cards import take_handouts_back
from .models import Link, Picture
from .reading import seen_note
from .rights import require_deletable
from .saving import require_room

KEEPING_TIME = timedelta(days=30)
ERASED_AT_A_TIME = 50


def earliest_kept() -> datetime:
    return timezone.now() - KEEPING_TIME


def deleted_notes(seat: Seat) -> QuerySet[Note]:
    """Those that the seat can bring back. To their other readers they are gone."""
    notes = Note.objects.with_deleted(seat).filter(deleted_at__gt=earliest_kept())
    return (
        notes
        if seat.is_guide
        else notes.filter(author=seat).exclude(is_by_guide=True, readers=Readers.SHARED)
    )


@act
def delete(act: Act, note_id: int) -> None:
    note = seen_note(act.seat, note_id)
    require_deletable(note, act.seat)
    _set_deleted(act, note, timezone.now(), "deleted a page")
    take_handouts_back(act, [note.pk])


@act
def bring_back(act: Act, note_id: int) -> None:
    require_room(act.campaign)
    _set_deleted(act, get_object_or_404(deleted_notes(act.seat), pk=note_id), None, "brought a page back")


def _set_deleted(act: Act, note: Note, at: datetime | None, did: str) -> None:
    note.deleted_at, note.persona = at, None
    note.save(update_fields=["deleted_at", "persona"])
    restamp(act.campaign)
    act.log(NoteEdit(note=note.pk), f"{act.seat} {did}.")


def past_keeping() -> QuerySet[Note]:
    """A day after they can last be brought back. Pages that are being imported wait in that day."""
    return Note.objects.filter(deleted_at__lte=earliest_kept() - timedelta(days=1))


def erase_old_notes() -> None:
    while note_ids := list(past_keeping().values_list("pk", flat=True)[:ERASED_AT_A_TIME]):
        erase(note_ids)


def erase_private_notes(user: User) -> None:
    """And the pictures that were theirs alone."""
    erase(list(Note.objects.filter(author__user=user, readers=Readers.PRIVATE).values_list("pk", flat=True)))
    # A guide's may be in a recap.
    own = Picture.objects.filter(uploader__user=user).exclude(uploader__role=Seat.Role.GUIDE)
    own.exclude(Exists(_links_to_a_picture())).delete()


def _links_to_a_picture() -> QuerySet[Link]:
    return Link.objects.filter(campaign=OuterRef("campaign"), name=Concat(OuterRef("digest"), Value(".jpg")))


def erase(note_ids: list[int]) -> None:
    """With the pictures that no other page shows."""
    campaign_ids = set(Note.objects.filter(pk__in=note_ids).values_list("campaign", flat=True))
    is_shown_elsewhere = Exists(_links_to_a_picture().exclude(note__in=note_ids))
    with writing():
        for campaign_id in campaign_ids:
            Picture.objects.shown_in(campaign_id, note_ids).exclude(is_shown_elsewhere).delete()
        Note.objects.filter(pk__in=note_ids).delete()
