"""Giving pages to the table: one as a handout, or many at once."""

from collections.abc import Collection
from copy import copy

from django.utils import timezone

from campaigns.acts import Act, act
from campaigns.entries import NoteEdit
from campaigns.models import Note
from campaigns.models.journal import Readers
from toolkit.refusals import Refusal
from toolkit.text import counted

from .directory import Directory, restamp
from .handout_cards import EarlierReaders, Handout, take_handouts_back
from .models import Version
from .reading import seen_note
from .renames import keeping_links
from .rights import require_keeper
from .saving import Save, store
from .versions import version_by


@act
def reveal(act: Act, note_id: int) -> None:
    """Shares it as a handout, and lays it on every table. It can be shown again later."""
    note = copy(stored := seen_note(act.seat, note_id))
    require_keeper(note, act.seat)
    before = EarlierReaders(readers=Readers(note.readers), is_handout=note.is_handout)
    shown = Handout(
        note=note.pk, title=note.title, picture=note.picture_digest, who=str(act.seat), before=before
    )
    if not note.is_shared:
        note.readers, note.is_handout = Readers.SHARED, True
        with keeping_links(act.seat, [note]):
            store(act.seat, [Save(note, stored)])
    act.log(shown, f"{act.seat} showed the table a handout: {note}")


@act
def set_readers(act: Act, note_ids: Collection[int], readers: str) -> None:
    """To the table as handouts, or back to the guides. It lays no card, and shares no secret."""
    act.seat.require_guide()
    if not note_ids:
        raise Refusal("Tick at least one page first.")
    pages = Directory(act.seat).among(note_ids)
    if changing := {page.pk for page in pages if page.readers not in (readers, Readers.PRIVATE)}:
        handouts = {"is_handout": True} if readers == Readers.SHARED else {}
        with keeping_links(act.seat, [page for page in pages if page.former_titles]):
            Note.objects.filter(pk__in=changing).update(readers=readers, **handouts)
            restamp(act.campaign)
            now = timezone.now()
            Version.objects.bulk_create(version_by(act.seat, now, readers, note_id=pk) for pk in changing)
        did = "shared" if readers == Readers.SHARED else "hid"
        act.log(NoteEdit(), f"{act.seat} {did} {counted(len(changing), 'page')}.")
        if readers != Readers.SHARED:
            take_handouts_back(act, changing)
