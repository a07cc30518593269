"""Who may do what to a page. The acts check these, and the templates ask them before offering."""

from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from personas.models import Persona
from toolkit.refusals import NotAllowed, Refusal

from .reading import seen_note


def editable_note(seat: Seat, note_id: int) -> Note:
    note = seen_note(seat, note_id)
    if not note.is_open_to_edits_by(seat):
        raise NotAllowed("You can read this, but not edit it.")
    return note


def require_keeper(note: Note, seat: Seat) -> None:
    if not note.is_kept_by(seat):
        raise NotAllowed(f"That is for the page's author or the {seat.campaign.game.guide} to do.")


def require_readers(note: Note, seat: Seat, readers: str) -> None:
    require_keeper(note, seat)
    if readers in (note.readers, Readers.SHARED):
        return
    if readers == Readers.PRIVATE:
        if note.author_id != seat.pk:
            raise NotAllowed("Only its author can make a page private.")
        if note.persona_id:
            raise Refusal(f"This page goes with the sheet of {note}, so it cannot be private.")
        if note.has_other_writers:
            raise NotAllowed("Others have written in this page, so it cannot be yours alone.")
    require_guide_if_others_wrote(note, seat)


def require_lockable(note: Note, seat: Seat) -> None:
    """Those who cannot edit a page cannot restore it either."""
    require_keeper(note, seat)
    if not note.persona_id:
        require_guide_if_others_wrote(note, seat)


def is_put_away(persona: Persona) -> bool:
    return persona.is_npc and persona.status in Persona.PUT_AWAY


def require_deletable(note: Note, seat: Seat) -> None:
    require_keeper(note, seat)
    if note.persona and not is_put_away(note.persona):
        raise Refusal(f"This page goes with the sheet of {note}, so it cannot be deleted.")
    require_guide_if_others_wrote(note, seat)


def require_guide_if_others_wrote(note: Note, seat: Seat) -> None:
    if note.has_other_writers and not seat.is_guide:
        guide = seat.campaign.game.guide
        raise NotAllowed(f"Others have written in this page, so only the {guide} can take it from them.")
